"""Wherever items are collected: what gates need to know of markers, which only the items have."""

from collections.abc import Generator

import pytest


class GateMarkers:
    def __init__(self, gates: list[str]) -> None:
        self._gates = gates
        self._collected: set[str] = set()

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """Before -m, -k or a shard deselects any."""
        if self._gates:
            self._collected |= _markers(item)

    def pytest_collection_modifyitems(self, session: pytest.Session) -> None:
        from ..metrics.gates import Gate
        from ..specs.model import suggestion

        if session.testsfailed or not self._collected:
            return  # the task with that marker may be the one that did not load
        for gate in map(Gate.parse, self._gates):
            if not gate.covers(self._collected):
                raise pytest.UsageError(
                    f"The gate {gate.text!r} names {gate.marker!r}, which no collected task has. "
                    f"{suggestion(gate.marker, sorted(self._collected))}"
                )

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """A skipped task leaves no episode, and `hard:skipped<=2` must still count it."""
        report = yield
        if report.when != "teardown" and not report.passed:
            report.mobile_markers = sorted(_markers(item))  # type: ignore[attr-defined]
        return report


def _markers(item: pytest.Item) -> set[str]:
    from .collect import task_of

    if task := task_of(item):
        return {*task.labels.values(), *task.tags, task.language}
    return {marker.name for marker in item.iter_markers()}
