"""Starting a run: every mistake in the options is found before anything is written."""

import platform
import shlex
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pytest

from ..errors import HarnessError
from ..record.folder import RunFolder
from ..record.models import Run, Selected
from ..specs.registry import Choice
from . import guarding
from .collect import task_of
from .controller import Controller
from .items import key_of
from .reporting import Reporting
from .session import MobileSession, session_of

_PACKAGES = ("pytest-mobile-agent", "pytest", "adbutils", "Pillow", "openai")
_ONLY_LOOKING = (
    "collectonly",
    "showfixtures",
    "show_fixtures_per_test",
    "markers",
    "setuponly",
    "setupplan",
)


def start(config: pytest.Config) -> None:
    try:
        session = session_of(config)
        guarding.start(session)
        if not hasattr(config, "workerinput"):
            run = _describe(session)
            if any(config.getoption(name, False) for name in _ONLY_LOOKING):
                return
            reporting = Reporting(session)  # refuses a mistyped gate
            session.attached  # noqa: B018 (finds the phones, or says why not)
            _open_folder(session, run)
            config.pluginmanager.register(reporting, "mobile-reporting")
            # Registered later, so that it has closed the record before the summary is made.
            config.pluginmanager.register(Controller(session), "mobile-controller")
    except HarnessError as error:
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(_Selection(session), "mobile-selection")


def _describe(session: MobileSession) -> Run:
    return Run(
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        command=shlex.join(["pytest", *_without_run_dir(session.config.invocation_params.args)]),
        versions={"python": platform.python_version(), **{p: version(p) for p in _PACKAGES}},
        options=session.options,
        seed=session.options["seed"],
        agents={name: _facts(choice) for name, choice in session.agents.items()},
        judge=_facts(session.judge),
    )


def _without_run_dir(args: tuple[str, ...]) -> list[str]:
    """The command is for repeating the run, which can never use the same folder."""
    flag = "--mobile-run-dir"
    pairs = zip(("", *map(str, args)), map(str, args), strict=False)
    return [arg for before, arg in pairs if before != flag and arg.partition("=")[0] != flag]


def _facts(choice: Choice) -> dict[str, Any]:
    choice.arguments()
    facts = {
        "name": choice.name,
        "use": choice.use,
        "scripted": getattr(choice.factory, "scripted", False) is True,
    }
    # Only those that declare their options are built here: a user's own may load a model.
    described = choice.declared and hasattr(choice.factory, "facts")
    return facts | (choice.build().facts() if described else {})


def _open_folder(session: MobileSession, run: Run) -> None:
    config = session.config
    if named := config.getoption("mobile_run_dir"):
        path = (config.invocation_params.dir / Path(named).expanduser()).resolve()
        session.run = RunFolder.create(path, run)
    else:
        session.run = RunFolder.create_under(config.rootpath, run)
    if config.getoption("htmlpath", "no pytest-html") is None:
        config.option.htmlpath = str(session.run.path / "report.html")


class _Selection:
    """Records what was selected. Under xdist only workers know, and all write the same."""

    def __init__(self, session: MobileSession) -> None:
        self._session = session

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if (folder := self._session.run) is None:
            return
        run = folder.read()
        tasks = [(item, task) for item in session.items if (task := task_of(item))]
        run.selected = [Selected(node=i.nodeid, **key_of(i, t)._asdict()) for i, t in tasks]
        run.tasks = {task.id: task.digest for task in {t.id: t for _, t in tasks}.values()}
        folder.write(run)
