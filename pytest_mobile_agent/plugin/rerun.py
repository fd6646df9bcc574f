"""`--mobile-rerun`: narrows pytest's items to what failed in a stored run."""

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest

from ..metrics.reruns import rerun_caveats
from ..record.models import Run
from ..run.rerun import Rerun
from ..run.selection import Selection
from ..text import printable
from .collect import key_of, task_of
from .options import RERUN, read_options
from .selection import described, keep_only

if TYPE_CHECKING:
    from ..run.controller import Controller


class RerunPlugin:
    """It runs wherever items are collected, and on the controller."""

    def __init__(
        self, config: pytest.Config, rerun: Rerun, run: Run, controller: "Controller | None"
    ) -> None:
        """What is not as it was is noted in `run`, which goes to the controller."""
        self._config, self._rerun, self._run, self._controller = config, rerun, run, controller
        self._has_paths = config.args_source == pytest.Config.ArgsSource.ARGS
        files = [config.rootpath / name for name in rerun.files]
        if not self._has_paths and files and all(each.is_file() for each in files):
            config.args = list(map(str, files))  # they may lie outside `testpaths`

    def pytest_report_header(self) -> list[str]:
        return [printable(f"mobile: {line}") for line in self._rerun.header(self._run)]

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[RERUN] = self._rerun.model_dump_json()

    @pytest.hookimpl(wrapper=True)  # around -k, -m and shards
    def pytest_collection_modifyitems(
        self, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        rerun, agents = self._rerun, read_options(self._config).agents
        wanted, collected = rerun.wanted(agents), {item.nodeid.partition("::")[0] for item in items}
        failed = [key_of(i) in wanted if task_of(i) else i.nodeid in rerun.tests for i in items]
        keep_only(self._config, items, failed)
        found = set(map(_identity, items))
        yield
        chosen = list(map(described, items))
        notes = self._run.rerun = rerun.prepare(
            chosen, agents, Selection.of(Run(), chosen, None, set()).run
        )
        selected = set(map(_identity, items))
        nodes: dict[object, str] = {key: each.node for key, each in wanted.items()}
        nodes |= {node: node for node in rerun.tests}
        for identity, node in nodes.items():
            if identity not in selected:
                is_there = identity in found or self._was_not_asked_for(node, collected)
                (notes.left_out if is_there else notes.missing).append(node)

    def _was_not_asked_for(self, node: str, collected: set[str]) -> bool:
        """Whether the paths on the command line explain that an item was not collected."""
        file = node.partition("::")[0]
        if not (self._has_paths and (self._config.rootpath / file).is_file()):
            return False
        return file not in collected or any("::" in each for each in self._config.args)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """A failure that cannot be found has not been mended."""
        run = self._controller.accepted if self._controller else None
        looks_fine = session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
        if run and run.rerun and (run.rerun.missing or run.rerun.uncollected) and looks_fine:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        run = self._controller.accepted if self._controller else None
        if run and not run.selected:  # else the closing table has them
            for line in rerun_caveats(run):
                terminalreporter.write_line(printable(line), yellow=True)


def _identity(item: pytest.Item) -> object:
    """A task is known by its key, so that its file may have moved."""
    return key_of(item) if task_of(item) else item.nodeid
