"""From pytest's items to a run's selection, and the options that narrow it."""

import gc
from collections.abc import Generator

import pytest

from ..garbage import without_full_collections
from ..record.models import Run
from ..run import selection
from ..run.session import RunSession
from ..tasks.datasets import dataset_of
from ..tasks.task import OWN_TASKS
from .collect import key_of, task_of
from .internals import fixture_files
from .options import as_usage_error

_WHOLE_SELECTION = pytest.StashKey[list[selection.Item]]()
_EMPTY = "mobile_empty_shard"


def described(item: pytest.Item) -> selection.Item:
    files = fixture_files(item, ("mobile_agent", "mobile_judge", "mobile_task"))
    plays = "run_task" in getattr(item, "fixturenames", ())
    return selection.Item(item.nodeid, key_of(item), task_of(item), plays, files)


def markers_of(item: pytest.Item) -> set[str]:
    """The markers that a gate may name."""
    if task := task_of(item):
        suite = task.suite or dataset_of(task.id) or OWN_TASKS
        return {*task.labels.values(), *task.tags, task.language, suite}
    return {marker.name for marker in item.iter_markers()}


def drop_unasked(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Deselects the packs that act on real accounts, unless they were asked for."""
    typed = config.args if config.args_source == pytest.Config.ArgsSource.ARGS else []
    named = {(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in typed}
    asked = (config.getini("mobile_opt_in"), config.getoption("markexpr") or "", named)
    tasks = map(task_of, items)
    keep_only(config, items, [not task or selection.is_asked_for(task, *asked) for task in tasks])


def keep_only(config: pytest.Config, items: list[pytest.Item], wanted: list[bool]) -> None:
    """Deselects the other items."""
    if dropped := [item for item, keep in zip(items, wanted, strict=True) if not keep]:
        items[:] = [item for item, keep in zip(items, wanted, strict=True) if keep]
        config.hook.pytest_deselected(items=dropped)


class SelectionPlugin:
    """Tells the controller what was selected. It runs wherever items are collected."""

    def __init__(self, session: RunSession, run: Run) -> None:
        self._session, self._run = session, run
        self._whole = False  # pytest finishes a collection even if Ctrl-C cut it short
        self._collectors: set[str] = set()  # xdist passes on only those that failed
        self._markers: set[str] = set()  # before -m, -k or a shard deselects any

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self, session: pytest.Session) -> Generator[None, object, object]:
        """Tasks live to the end of the run, so looking through them for garbage only takes time."""
        try:
            with without_full_collections():
                return (yield)
        finally:
            if not gc.get_freeze_count():  # else unfreezing would undo the user's own freeze
                gc.freeze()
                session.config.add_cleanup(gc.unfreeze)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.failed:
            self._collectors.add(report.nodeid)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        # A file gets no report when a single test of it was named.
        self._collectors.update(node.nodeid for node in item.listchain()[:-1])
        if self._session.config.gates:
            self._markers |= markers_of(item)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, session: pytest.Session) -> Generator[None, None, None]:
        yield
        if self._markers and not session.testsfailed:  # else the marker's task may not have loaded
            with as_usage_error():
                selection.require_markers(self._session.config.gates, self._markers)
        self._whole = True

    @pytest.hookimpl(tryfirst=True)  # before xdist tells the controller that it may begin
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if self._whole and self._session.store:
            items = [described(item) for item in session.items if task_of(item)]
            whole = session.config.stash.get(_WHOLE_SELECTION, None)
            chosen = selection.Selection.of(self._run, items, whole, self._collectors)
            self._session.ask("select", chosen.model_dump(mode="json"))


class ShardPlugin:
    """`--mobile-shard`: every machine works out the same split, from the selection alone."""

    def __init__(self, config: pytest.Config, number: int, parts: int) -> None:
        self._config, self._number, self._parts = config, number, parts
        self._empty = False  # although the selection is not

    # After -k and -m, but before --lf, whose cache differs from machine to machine.
    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        whole = self._config.stash[_WHOLE_SELECTION] = list(map(described, items))
        keep_only(
            self._config, items, [n == self._number for n in selection.split(whole, self._parts)]
        )
        self._empty = bool(whole) and not items
        getattr(self._config, "workeroutput", {})[_EMPTY] = self._empty

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: object) -> None:
        self._empty |= getattr(node, "workeroutput", {}).get(_EMPTY, False)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """A matrix that is wider than the suite has not failed. A gate still has its say."""
        if self._empty and session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._empty:
            terminalreporter.write_line(
                f"Shard {self._number}/{self._parts} is empty: the others hold the whole selection."
            )
