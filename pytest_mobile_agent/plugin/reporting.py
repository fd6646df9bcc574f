"""On the controller: the summary, the closing table and the HTML report, all from the record."""

from datetime import UTC, datetime
from html import escape
from pathlib import Path
from typing import Any

import pytest

from ..device.addresses import is_virtual
from ..errors import HarnessError
from ..metrics.summary import summarise
from ..record.files import write_json
from ..record.folder import EpisodeFolder
from ..record.models import UNFINISHED, Episode, Key, Skipped
from ..report import replay, text
from .session import MobileSession

_CRASHED = "The worker process died during this episode."


class Reporting:
    def __init__(self, session: MobileSession) -> None:
        assert session.run is not None
        self._session, self._run, self._config = session, session.run, session.config
        self._skips: dict[str, str] = {}
        self._reported: set[str] = set()  # items whose outcome has reached the terminal
        self._crashed = False
        self._summary: dict[str, Any] | None = None
        self._trouble: str | None = None

    def pytest_report_header(self) -> list[str]:
        options, attached = self._session.options, self._session.attached
        phones = [*filter(is_virtual, options["phones"]), *(a.serial for a in attached.addresses)]
        lines = [
            f"mobile: agent {', '.join(options['agents'])}; judge {options['judge']}; "
            f"phone {', '.join(phones)}; seed {options['seed']}",
            *(f"mobile: left out: {problem}" for problem in attached.left_out),
        ]
        workers = len(self._config.getoption("tx", None) or ())
        if workers > len(phones) == len(attached.addresses):
            lines.append(
                f"mobile: {workers} workers share {len(phones)} phone(s), so some will wait"
            )
        return lines

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["mobile"] = self._session.for_workers()

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        self._crashed = True
        selected = next(
            (each for each in self._run.read().selected if each.node == crashitem), None
        )
        if selected is None:
            return
        report.when = "teardown"  # or it would be a failure, and missing from the HTML
        if crashitem in self._reported:
            return  # it died in a fixture's teardown, and the verdict stands
        folder = self._run.episode(selected.key)
        episode = folder.read() if folder.exists() else Episode(**selected.key._asdict())
        if episode.error is None or episode.error == UNFINISHED:
            episode.error, episode.end, episode.success, episode.score = (
                _CRASHED,
                "error",
                None,
                None,
            )
        folder.write(episode)
        report.mobile_episodes = [str(folder.path)]  # type: ignore[attr-defined]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.outcome in ("failed", "skipped") or (report.when == "call" and report.passed):
            self._reported.add(report.nodeid)
        if report.skipped and isinstance(report.longrepr, tuple):
            self._skips[report.nodeid] = report.longrepr[2].removeprefix("Skipped: ")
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
            if self._crashed and self._session.attached.addresses:
                self._session.pool.restore_idle()
            run, episodes = self._run.read(), self._run.episodes()
            skipped: dict[Key, str] = {
                each.key: self._skips[each.node]
                for each in run.selected
                if each.node in self._skips
            }
            run.skipped = [Skipped(**key._asdict(), reason=why) for key, why in skipped.items()]
            phones = {e.phone.serial: e.phone for e in episodes if e.phone and e.phone.android}
            run.phones = [p.model_copy(update={"apps": {}}) for p in phones.values()]
            run.finished = datetime.now(UTC).isoformat(timespec="seconds")
            self._summary = summarise(run, episodes)
            self._run.write(run.model_copy(update={"set_aside": self._session.sick.reasons()}))
            write_json(self._run.path / "summary.json", self._summary)
        except HarnessError as error:
            self._trouble = str(error)
            session.exitstatus = session.exitstatus or pytest.ExitCode.INTERNAL_ERROR

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> Any:
        result = yield  # the table comes last, below the short summary
        if self._trouble:
            terminalreporter.write_line(
                f"The run's summary could not be written. {self._trouble}", red=True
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
