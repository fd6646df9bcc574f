"""On the controller: the summary, the closing table and the HTML report, all from the record."""

from html import escape
from pathlib import Path
from typing import Any

import pytest

from ..errors import HarnessError
from ..metrics.summary import summarise
from ..record.files import write_json
from ..record.folder import EpisodeFolder, RunFolder
from ..report import replay, text
from .session import MobileSession


class Reporting:
    def __init__(self, session: MobileSession) -> None:
        self._session, self._config = session, session.config
        self._summary: dict[str, Any] | None = None

    @property
    def _run(self) -> RunFolder:
        assert self._session.run is not None
        return self._session.run

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if (path := self._session.report_path) is None:
            return
        linked_from = None if self._config.getoption("self_contained_html") else path
        for folder in getattr(report, "mobile_episodes", ()):
            try:
                html = replay.replay(EpisodeFolder(Path(folder)), linked_from)
            except (HarnessError, ValueError) as error:
                html = f"<p>No replay: {escape(str(error))}</p>"
            from pytest_html import extras

            report.extras = [*getattr(report, "extras", []), extras.html(html)]  # type: ignore[attr-defined]

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        try:
            self._summary = summarise(self._run.read(), self._run.episodes())
            write_json(self._run.path / "summary.json", self._summary)
        except HarnessError as error:
            self._session.trouble = str(error)
            session.exitstatus = session.exitstatus or pytest.ExitCode.INTERNAL_ERROR

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> Any:
        result = yield  # the table comes last, below the short summary
        if trouble := self._session.trouble:
            terminalreporter.write_line(
                f"The run's summary could not be written. {trouble}", red=True
            )
        if self._summary and any(agent["selected"] for agent in self._summary["agents"].values()):
            terminalreporter.write_sep("=", "mobile agents")
            for line in (text.headline(self._summary), "", *text.table(self._summary), ""):
                terminalreporter.write_line(line)
            for reason in self._session.sick.reasons():
                terminalreporter.write_line(text.printable(f"Set aside: {reason}"), yellow=True)
            terminalreporter.write_line(f"Record: {self._run.path}")
            if path := self._session.report_path:
                terminalreporter.write_line(f"Report: {path.as_uri()}")
        return result

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_report_title(self, report: Any) -> None:
        report.title = f"Mobile agents: {', '.join(self._session.options['agents'])}"

    @pytest.hookimpl(optionalhook=True)
    def pytest_html_results_summary(self, prefix: list[str]) -> None:
        prefix.append(replay.overview(self._summary))

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_html_results_table_row(self, report: pytest.TestReport, cells: list[str]) -> None:
        """pytest-html puts the node id into the page as markup."""
        for number, cell in enumerate(cells):
            if cell.startswith('<td class="col-testId">'):
                cells[number] = f'<td class="col-testId">{escape(report.nodeid)}</td>'
