"""Starting a run in pytest's main process, which keeps the record and the report."""

import os
import shlex
from pathlib import Path

import pytest

from ..errors import ConfigError
from ..record.models import Run
from ..report.run_report import RunReport
from ..run.controller import Controller
from ..run.pool import Attached
from ..run.resume import with_stored_gates
from ..run.session import RunSession
from ..text import printable
from . import workers
from .controller import ControllerPlugin, HardExitPlugin
from .options import only_looking, read_options, rerun_of
from .reporting import ReportPlugin
from .session import item_plugin
from .terminal import Terminal

_RETRYING = {
    "lf": "--lf",
    "stepwise": "--sw",
    "stepwise_skip": "--sw-skip",
    "stepwise_reset": "--sw-reset",
}


def start_controller(config: pytest.Config) -> tuple[RunSession, Run]:
    config.pluginmanager.register(HardExitPlugin(config))  # a worker's exit is noticed
    _check_rerun(config)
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
