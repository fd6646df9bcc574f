"""`--mobile-shard`: every machine works out the same split, from the selection alone."""

import heapq
from collections import defaultdict
from typing import Any

import pytest

from .collect import task_of
from .items import expected_steps

WHOLE_SELECTION = pytest.StashKey[list[pytest.Item]]()
_EMPTY = "mobile_empty_shard"
# In steps. Of an ordinary test we know only whether it plays an episode.
_TEST, _TEST_THAT_PLAYS = 0.25, 10


def split(items: list[pytest.Item], parts: int) -> list[int]:
    """Each item's part, from 0. A task stays whole, and so does a file of ordinary tests."""
    groups = []
    lengths: dict[tuple[bool, str], float] = defaultdict(float)
    for item in items:
        if task := task_of(item):
            group, length = (False, task.id), expected_steps(task)
        else:
            plays = "run_task" in getattr(item, "fixturenames", ())
            group = (True, item.nodeid.partition("::")[0])
            length = _TEST_THAT_PLAYS if plays else _TEST
        groups.append(group)
        lengths[group] += length
    loads, part_of = [(0.0, part) for part in range(parts)], {}
    # Tasks first, so that a new ordinary test moves none of them.
    for group in sorted(lengths, key=lambda group: (group[0], -lengths[group], group[1])):
        load, part_of[group] = loads[0]
        heapq.heapreplace(loads, (load + lengths[group], part_of[group]))
    return [part_of[group] for group in groups]


class Sharding:
    def __init__(self, config: pytest.Config, number: int, parts: int) -> None:
        self._config, self._number, self._parts = config, number, parts
        self._empty = False  # although the selection is not

    # After -k and -m, but before --lf, whose cache differs from machine to machine.
    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self._config.stash[WHOLE_SELECTION] = list(items)
        placed = list(zip(items, split(items, self._parts), strict=True))
        items[:] = [item for item, part in placed if part + 1 == self._number]
        if others := [item for item, part in placed if part + 1 != self._number]:
            self._config.hook.pytest_deselected(items=others)
        self._empty = bool(others) and not items
        getattr(self._config, "workeroutput", {})[_EMPTY] = self._empty

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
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
