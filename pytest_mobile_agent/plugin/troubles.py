"""On the controller: what went wrong in pytest that the episodes do not show. Gates fail on it."""

import pytest

from ..metrics.differences import some
from ..metrics.results import Part
from ..record.models import Run

_SESSION = "the session"


class Troubles:
    def __init__(self) -> None:
        self.interrupted = False
        self.markers: dict[str, list[str]] = {}  # of the items that were skipped
        self._uncollected: set[str] = set()
        self._failed: dict[str, set[str]] = {}  # the phases, for each item
        self._counted = 0  # of the failures that pytest counts, those that we know of
        self._broke = False
        self.tasks: set[str] = set()  # the items that are not ordinary tests
        self.collected: set[str] = set()
        self._ran: set[str] = set()
        self._earlier = Run()

    def take_up(self, earlier: Run) -> None:
        """Leaving a test out of a resumed run does not mend it."""
        self._earlier = earlier
        self.tasks = {each.node for each in earlier.selected}

    def unresolved(self) -> dict[str, list[str]]:
        """As run.json has them."""
        failed = set(self._earlier.failed_tests) - self._ran | (self._failed.keys() - self.tasks)
        collected = {node or _SESSION for node in self.collected}
        uncollected = set(self._earlier.uncollected) - collected | self._uncollected
        return {"failed_tests": sorted(failed), "uncollected": sorted(uncollected)}

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._uncollected.add(report.nodeid or _SESSION)
            self._counted += 1

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "teardown":
            self._ran.add(report.nodeid)
        if report.failed:
            self._failed.setdefault(report.nodeid, set()).add(report.when)
            self._counted += 1
        elif report.skipped and hasattr(report, "mobile_markers"):
            self.markers[report.nodeid] = report.mobile_markers

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # pytest and xdist raise subclasses of their own for a collection error and for -x.
        by_pytest = (
            isinstance(excinfo.value, KeyboardInterrupt) and excinfo.type is not KeyboardInterrupt
        )
        self.interrupted = not by_pytest or "keyboard-interrupt" in str(excinfo.value)

    def pytest_internalerror(self) -> None:
        self._broke = True

    def found(self, session: pytest.Session, part: Part) -> list[str]:
        outcomes = {episode.key: episode.outcome for episode in part.episodes}
        tasks = {each.node: outcomes.get(each.key) for each in part.run.selected}
        # Such as a fixture that broke after the verdict was in.
        unrecorded = {
            node
            for node, phases in self._failed.items()
            if tasks.get(node) == "passed" or (tasks.get(node) == "failed" and phases != {"call"})
        }
        marked = {episode.key for episode in part.episodes if episode.error_afterwards}
        unrecorded |= {each.node for each in part.run.selected if each.key in marked}
        unresolved = self.unresolved()
        listed = {
            "collection failed": unresolved["uncollected"],
            "ordinary tests failed": unresolved["failed_tests"],
            "tasks broke outside their episodes": sorted(unrecorded),
        }
        found = [f"{title}: {some(nodes, 3)}" for title, nodes in listed.items() if nodes]
        if self.interrupted:
            found.append("the run was interrupted")
        elif self._broke or session.exitstatus not in (0, 1, 2, 5):
            found.append("pytest ended with an error")
        elif not self._uncollected and (
            session.shouldfail or session.shouldstop or session.exitstatus == 2
        ):
            found.append("the run stopped early")
        elif session.testsfailed > self._counted:
            found.append("another plugin failed the run")
        return found
