"""On the controller: the leaderboard and the replays in pytest-html's page."""

from html import escape
from pathlib import Path
from typing import Any

import pytest

from ..record.folder import EpisodeFolder
from ..report.shelf import Shelf
from .session import MobileSession

# pytest-html draws all of its rows on opening, and again on every click.
MOST_ROWS = 500
ROWS_KEPT = 100  # of a run that has more
_KEPT_FIRST = {"Error": 0, "Failed": 1}


class HtmlReport:
    def __init__(self, session: MobileSession) -> None:
        self._session = session
        self._shelf: Shelf | None = None
        self._data: Any = None
        self._shown: set[tuple[str, int]] = set()
        self.top = ""  # the leaderboard, once there is one
        self.in_the_grid: set[str] = set()  # node ids

    @property
    def shelf(self) -> Shelf | None:
        if self._shelf is None and (path := self._session.report_path):
            self._shelf = Shelf(path, self._session.config.getoption("self_contained_html"))
        return self._shelf

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if (shelf := self.shelf) is None:
            return
        from pytest_html import extras

        for folder in getattr(report, "mobile_episodes", ()):
            number = shelf.add(EpisodeFolder(Path(folder)))
            if (report.nodeid, number) not in self._shown:  # a retry takes its error's folder
                self._shown.add((report.nodeid, number))
                html = f'<mobile-shelved data-replay="{number}"></mobile-shelved>'
                report.extras = [*getattr(report, "extras", []), extras.html(html)]  # type: ignore[attr-defined]

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_report_title(self, report: Any) -> None:
        report.title = f"Mobile agents: {', '.join(self._session.options['agents'])}"
        self._data = report

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_results_summary(self, prefix: list[str]) -> None:
        prefix.append(self.top)
        tests = self._data.data["tests"]
        tasks = [node for node in tests if node in self.in_the_grid]
        if len(tasks) > MOST_ROWS:
            tasks.sort(
                key=lambda n: min((_KEPT_FIRST.get(r["result"], 2) for r in tests[n]), default=2)
            )
            for node in tasks[ROWS_KEPT:]:
                del tests[node]
            prefix.append(
                f"<p>The table below lists {ROWS_KEPT} of the {len(tasks)} episodes, errors and "
                "failures first. The grid above has them all.</p>"
            )

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_html_results_table_row(self, report: pytest.TestReport, cells: list[str]) -> None:
        """pytest-html puts the node id into the page as markup."""
        for number, cell in enumerate(cells):
            if cell.startswith('<td class="col-testId">'):
                cells[number] = f'<td class="col-testId">{escape(report.nodeid)}</td>'
