"""The pytest plugin. Every pytest run loads this, so all that is heavy is imported on first use."""

from pathlib import Path

import pytest

from ..garbage import without_full_collections
from ..specs.labels import LABELS
from . import options
from .fixtures import (  # noqa: F401 (pytest finds fixtures in the plugin's namespace)
    _mobile_attempt,
    _mobile_trial,
    mobile_agent,
    mobile_judge,
    mobile_task,
    phone,
    phone_lease,
    run_task,
)
from .trial import Trial

_GATE_KEYS = ("mobile_gates", "mobile_gate", "mobile_baseline")
_YAML = (".yaml", ".yml")


def pytest_addoption(parser: pytest.Parser) -> None:
    options.add_options(parser)


@pytest.hookimpl(tryfirst=True)  # pytest-html must find its path already set
def pytest_configure(config: pytest.Config) -> None:
    config.stash[options.OWN_MARKERS] = options.marker_names(config).union(*LABELS.values())
    for kind, values in LABELS.items():
        for value in values:
            config.addinivalue_line("markers", f"{value}: {kind} of a mobile agent task")
    if config.getoption("help"):
        return
    if options.rerun_of(config):
        config.option.mobile_agents = options.read_options(config).agents
    if config.getoption("mobile_agents"):
        with without_full_collections():
            from .start import start_run

            start_run(config)
    elif config.getoption("mobile_gates") or config.getoption("mobile_baseline"):
        raise pytest.UsageError("A gate or a baseline needs an agent to test: pass --agent.")
    elif any(map(config.getini, _GATE_KEYS)) and not options.only_looking(config):
        config.pluginmanager.register(GateWithoutAgent())
    if shard := options.shard_of(config):
        from .selection import ShardPlugin

        config.pluginmanager.register(ShardPlugin(config, *shard))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in _YAML or file_path.stem == "mobile_agent":
        return None
    root = parent.config.rootpath
    # A bare name counts at any depth, since without an ini file the rootdir moves about.
    anchored = parent.config.inipath and file_path.is_relative_to(root)
    inside = file_path.relative_to(root.parent) if anchored else file_path
    wanted = parent.session.isinitpath(file_path) or any(
        name in inside.parts[:-1] or file_path.is_relative_to((root / name).resolve())
        for name in parent.config.getini("mobile_task_dirs")
    )
    if file_path.name.startswith(".") or not wanted:
        return None
    from .collect import TaskFile

    return TaskFile.from_parent(parent, path=file_path)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if any(item.path.suffix.lower() in _YAML for item in items):
        from .selection import drop_unasked

        drop_unasked(config, items)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Once for each agent and trial: every task, and every test that asks for an agent."""
    asks = {"mobile_agent", "run_task"} & set(metafunc.fixturenames)
    if asks and metafunc.config.getoption("mobile_agents"):
        run = options.read_options(metafunc.config)
        task = getattr(metafunc.function, "mobile_task_spec", None)
        usual = task.usual_trials if task and "trials" not in run.model_fields_set else None
        trials = [Trial(agent, n + 1) for agent in run.agents for n in range(usual or run.trials)]
        if "_mobile_trial" not in metafunc.fixturenames:  # an override does not ask for it
            metafunc.fixturenames.append("_mobile_trial")
        metafunc.parametrize("_mobile_trial", trials, indirect=True)


def pytest_make_parametrize_id(val: object) -> str | None:
    """Unlike `ids=`, this leaves Chinese readable."""
    return val.label if isinstance(val, Trial) else None


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> int | None:
    """One worker for each phone. With virtual phones, as many as xdist would start anyway."""
    plays = config.getoption("mobile_agents") or config.getoption(options.RERUN)
    if not plays or config.getoption("collectonly"):
        return None
    from ..run.pool import count_phones

    with options.as_usage_error():
        return count_phones(options.read_options(config).phones)


class GateWithoutAgent:
    """For an ini file with a gate or a baseline, and no --agent: a selected task fails the gate."""

    def __init__(self) -> None:
        self._tasks: set[str] = set()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if "mobile_task_spec" in report.keywords:  # under xdist, reports are all that we see
            self._tasks.add(report.nodeid)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(session.config, "workerinput"):
            self._tasks.clear()
        if self._tasks:
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_unconfigure(self, config: pytest.Config) -> None:
        if self._tasks and (terminal := config.pluginmanager.get_plugin("terminalreporter")):
            terminal.write_line(
                f"Gate failed: {len(self._tasks)} task(s) were selected, and there is no agent to "
                "test. Pass --agent, or select only ordinary tests, as in `pytest tests`.",
                bold=True,
                red=True,
            )
