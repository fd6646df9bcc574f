"""Starting a run: every mistake in the options is found before anything is written."""

import pytest

from ..errors import HarnessError
from ..record.models import Run
from ..run.coordinator import CoordinatorClient
from ..run.session import RunSession, WorkerSetup
from ..text import printable
from . import internals, workers
from .options import rerun_of
from .selection import SelectionPlugin
from .session import item_plugin


def start_run(config: pytest.Config) -> None:
    given = getattr(config, "workerinput", {}).get("mobile")
    ask = CoordinatorClient(internals.thread_safe(given["channel"])) if given else None
    try:
        if given and ask:
            session, run = _start_worker(config, WorkerSetup(**given["setup"]), ask)
        else:
            from .controller_start import start_controller  # which a worker need not load

            session, run = start_controller(config)
    except (HarnessError, pytest.UsageError) as error:
        if ask:  # xdist would only say that the worker crashed
            ask("cannot_start", printable(str(error)))
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(SelectionPlugin(session, run))
    if rerun := rerun_of(config):
        from .rerun import RerunPlugin

        session.instances = rerun.instances(session.config.agents)
        plugin = config.pluginmanager.get_plugin("mobile-controller")
        controller = plugin.controller if plugin else None
        config.pluginmanager.register(RerunPlugin(config, rerun, run, controller))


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
