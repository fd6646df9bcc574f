"""Starting a run: every mistake in the options is found before anything is written."""

import os
import shlex
from pathlib import Path

import pytest

from ..env.context import Context
from ..errors import ConfigError, HarnessError
from ..record.models import Run
from ..report.run_report import RunReport
from ..run.controller import Controller
from ..run.coordinator import CoordinatorClient
from ..run.ini_files import refuse_stray_keys, refuse_unread_keys
from ..run.pool import Attached
from ..run.resume import with_stored_gates
from ..run.session import RunSession, WorkerSetup
from ..text import printable
from . import internals, workers
from .collect import profiles_of
from .controller import ControllerPlugin, HardExitPlugin
from .items import ItemPlugin
from .options import as_usage_error, only_looking, read_options, rerun_of
from .reporting import ReportPlugin
from .rerun import RerunPlugin
from .selection import SelectionPlugin
from .terminal import Terminal

_RETRYING = {
    "lf": "--lf",
    "stepwise": "--sw",
    "stepwise_skip": "--sw-skip",
    "stepwise_reset": "--sw-reset",
}


def item_plugin(config: pytest.Config) -> ItemPlugin:
    """Made when a run starts; without --agent, when a test first asks for one of our fixtures."""
    if plugin := config.pluginmanager.get_plugin("mobile-items"):
        return plugin  # type: ignore[no-any-return]
    with as_usage_error():
        refuse_stray_keys(config.inipath, internals.unknown_ini_keys(config))
        folders = [config.rootpath, config.invocation_params.dir]
        refuse_unread_keys(config.inipath, [] if config.getoption("inifilename") else folders)
    options, terminal = read_options(config), Terminal(config)
    context = Context(options, profiles_of(config), config.rootpath)
    context.on_progress, context.on_waiting = terminal.progress, terminal.waiting
    context.on_question = terminal.tell
    plugin = ItemPlugin(RunSession(options, context), terminal)
    config.add_cleanup(plugin.session.cleanup.close)
    config.pluginmanager.register(plugin, "mobile-items")
    return plugin


def start_run(config: pytest.Config) -> None:
    given = getattr(config, "workerinput", {}).get("mobile")
    ask = CoordinatorClient(internals.thread_safe(given["channel"])) if given else None
    try:
        if given and ask:
            session, run = _start_worker(config, WorkerSetup(**given["setup"]), ask)
        else:
            config.pluginmanager.register(HardExitPlugin(config))  # a worker's exit is noticed
            _check_rerun(config)
            session, run = _start_controller(config)
    except (HarnessError, pytest.UsageError) as error:
        if ask:  # xdist would only say that the worker crashed
            ask("cannot_start", printable(str(error)))
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(SelectionPlugin(session, run))
    if rerun := rerun_of(config):
        session.instances = rerun.instances(session.config.agents)
        plugin = config.pluginmanager.get_plugin("mobile-controller")
        controller = plugin.controller if plugin else None
        config.pluginmanager.register(RerunPlugin(config, rerun, run, controller))


def _check_rerun(config: pytest.Config) -> None:
    """Refuses a rerun that is gated, and ends one that has nothing to play."""
    if not (rerun := rerun_of(config)):
        return
    options = read_options(config)
    if options.gates or options.baseline:
        flag = "--mobile-from" if rerun.start else "--mobile-rerun"
        why = "it leaves out what passed before, so any agent would pass in the end"
        if rerun.start:
            why = "the agent plays only part of one episode"
        raise ConfigError(
            f"{flag} does not go with a gate or a baseline: {why}. To debug without the ini "
            "file's, add -o mobile_gates= -o mobile_baseline=."
        )
    if not (rerun.wanted(options.agents) or rerun.tests or rerun.run.uncollected):
        agents = ", ".join(options.agents)
        pytest.exit(printable(f"Nothing of {agents} failed in {rerun.path}."), pytest.ExitCode.OK)


def _start_worker(
    config: pytest.Config, setup: WorkerSetup, ask: CoordinatorClient
) -> tuple[RunSession, Run]:
    workers.take_tunnel(config)
    session = item_plugin(config).session
    session.require_guards()
    session.join(setup, ask)
    if not setup.is_remote:
        return session, Run()
    run = session.describe("")  # for the controller to compare with its own
    session.find_phones()
    return session, run


def _start_controller(config: pytest.Config) -> tuple[RunSession, Run]:
    session, gateways = item_plugin(config).session, workers.gateways(config)
    session.require_guards()
    session.config, baseline = with_stored_gates(session.config)
    run = session.describe(shlex.join(["pytest", *_repeatable(config.invocation_params.args)]))
    is_gated = bool(session.config.gates or session.config.baseline)
    if only_looking(config):
        if is_gated:  # its status 0 could be taken for a pass
            config.pluginmanager.register(NotEvaluated())
        return session, run
    _refuse_pytest_options(config, is_gated, len(gateways))
    report = RunReport(session.config, baseline)  # refuses a mistyped gate
    if gateways and all(map(workers.is_remote, gateways)):
        session.attached = Attached([], [])
    session.find_phones()
    controller = Controller(session, run, Terminal(config).still_held)
    if config.getoption("htmlpath", "no pytest-html") is None:
        config.option.htmlpath = str(controller.folder.path / "report.html")
    if named := config.getoption("htmlpath", None):
        page = config.invocation_params.dir / Path(os.path.expandvars(named)).expanduser()
        report.show_in(page.resolve(), config.getoption("self_contained_html"))
        session.report_uri = page.resolve().as_uri()
    plugin = ControllerPlugin(config, controller)
    config.pluginmanager.register(ReportPlugin(config, report, plugin), "mobile-report")
    # Later, so that it closes the record before the summary.
    config.pluginmanager.register(plugin, "mobile-controller")
    if gateways:
        config.pluginmanager.register(workers.WorkersPlugin(config, session, plugin))
    return session, run


def _refuse_pytest_options(config: pytest.Config, is_gated: bool, worker_count: int) -> None:
    if worker_count > 1 and config.getoption("dist") == "each":
        raise ConfigError(
            "With --dist=each, every worker would play each episode into the same record. "
            "Use --dist=load, and --mobile-trials to repeat tasks."
        )
    for name, flag in _RETRYING.items():
        if is_gated and config.getoption(name, False):
            raise ConfigError(
                f"{flag} does not go with a gate or a baseline: it leaves out what passed before, "
                "so any agent would pass in the end. To go on with a run, use --mobile-resume. "
                "To debug without the ini file's, add -o mobile_gates= -o mobile_baseline=."
            )


def _repeatable(args: tuple[str, ...]) -> list[str]:
    """The arguments for repeating the run, which can never use the same folder."""
    flag = "--mobile-run-dir"
    pairs = zip(("", *map(str, args)), map(str, args), strict=False)
    dropped = (flag, "--mobile-resume", "--mobile-repeat-risky")
    return [arg for before, arg in pairs if before != flag and arg.partition("=")[0] not in dropped]


class NotEvaluated:
    """Says below a run that played nothing that its gate was not evaluated."""

    def pytest_unconfigure(self, config: pytest.Config) -> None:
        if terminal := config.pluginmanager.get_plugin("terminalreporter"):
            terminal.write_line("Gate not evaluated: no task was run.", bold=True, yellow=True)
