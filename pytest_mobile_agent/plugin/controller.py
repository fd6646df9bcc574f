"""On the controller: keeps the record whole, whatever happens to workers."""

from datetime import UTC, datetime
from typing import Any

import pytest

from ..device.addresses import is_virtual
from ..errors import HarnessError
from ..record.models import UNFINISHED, Episode, Key, Skipped
from .session import MobileSession

_CRASHED = "The worker process died during this episode."


class Controller:
    def __init__(self, session: MobileSession) -> None:
        assert session.run is not None
        self._session, self._run, self._config = session, session.run, session.config
        self._skips: dict[str, str] = {}
        self._reported: set[str] = set()  # items whose outcome has reached the terminal
        self._crashed = False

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
            self._run.write(run.model_copy(update={"set_aside": self._session.sick.reasons()}))
        except HarnessError as error:
            self._session.trouble = str(error)
            session.exitstatus = session.exitstatus or pytest.ExitCode.INTERNAL_ERROR
