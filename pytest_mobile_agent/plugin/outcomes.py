"""Turns what happened to an item into one of passed, failed, skipped and error."""

from collections.abc import Generator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pytest
from _pytest.runner import runtestprotocol

from ..errors import HarnessError, NothingLeftToTry, PhoneError, RecordError, Unmet
from ..judge.rejudge import awaits_judge
from ..record.folder import EpisodeFolder
from ..record.models import UNFINISHED
from ..report.text import explain_error, printable
from ..runner.episode import bind, blank_record, phone_stub
from ..runner.faults import set_aside_if_sick
from ..runner.needs import var_names
from ..specs.task import Task
from .collect import task_of
from .items import ATTEMPT, KEPT, entrant_of, key_of
from .repeats import risk_of

if TYPE_CHECKING:
    from .session import MobileSession

_XFAIL = pytest.xfail.Exception
_TRY_ELSEWHERE = pytest.StashKey[bool]()
_PHONES_LOST = pytest.StashKey[int]()
# An agent that switches Wi-Fi off, or logs out, would otherwise do so on every phone in the pool.
_MOST_LOST_IN_PLAY = 2


class Outcomes:
    """Runs wherever items run. Reports get plain data only, since xdist can carry no other."""

    def __init__(self, session: "MobileSession") -> None:
        self._session = session

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        error = call.excinfo.value if call.excinfo else None
        task, attempt = task_of(item), item.stash.get(ATTEMPT, None)
        kept = item.stash.get(KEPT, False)
        if kept:
            report.mobile_kept = True  # type: ignore[attr-defined]
        if call.when == "teardown":
            if isinstance(error, HarnessError):
                report.longrepr = printable(str(error))
            if task and hasattr(report, "wasxfail") and not isinstance(error, _XFAIL):
                report.outcome = "failed"  # xfail is for the agent, not for a fixture
                del report.wasxfail
            if error and report.failed and task and attempt and attempt.folders and not kept:
                self._record_afterwards(attempt.folders[-1], error)
            if attempt:
                del item.stash[ATTEMPT]  # or every agent and screenshot would stay in memory
            return report
        self._session.progress.end()
        folders = attempt.folders if attempt else []
        verdict = attempt is not None and attempt.gave_verdict
        foreseen = verdict or isinstance(error, _XFAIL)  # xfail is for the agent
        if isinstance(error, Unmet) or (task and isinstance(error, pytest.skip.Exception)):
            _skip(report, item, str(error))
        elif error and (isinstance(error, HarnessError) or (task and not foreseen)):
            if task and entrant_of(item) and not kept:
                folders = self._record_error(item, task, error, folders)
            self._error(report, item, error, folders)
        if folders:
            report.mobile_episodes = [str(folder.path) for folder in folders]  # type: ignore[attr-defined]
            with suppress(RecordError):  # all that the verdict rests on went with its record
                for folder in folders:
                    folder.deliver()
        return report

    def _record_afterwards(self, folder: EpisodeFolder, error: BaseException) -> None:
        """pytest has already shown the verdict. A pass is void, and so is one yet to be judged.

        A failure stands, or it would leave the mean and be played again. It carries the fault.
        """
        message = f"A fixture failed afterwards: {type(error).__name__}: {error}"
        with suppress(RecordError):
            episode = folder.read()
            unjudged = awaits_judge(episode)
            if episode.passed or (unjudged and episode.success is not False):
                episode.error = message
                episode.end, episode.success, episode.score = "error", None, None
                folder.write(episode)
            elif unjudged or episode.outcome == "failed":
                folder.write(episode.model_copy(update={"error_afterwards": message}))

    def _error(
        self,
        report: pytest.TestReport,
        item: pytest.Item,
        error: BaseException,
        folders: list[EpisodeFolder],
    ) -> None:
        # pytest calls any exception in the call phase a failure, so this is filed under setup.
        report.when, report.outcome = "setup", "failed"
        vars(report).pop("wasxfail", None)
        task, attempt = task_of(item), item.stash.get(ATTEMPT, None)
        if isinstance(error, HarnessError):
            replay = attempt.where_to_look() if attempt and attempt.folders else None
            report.longrepr = explain_error(
                str(error), task.location if task else item.nodeid, replay
            )
        if isinstance(error, NothingLeftToTry):
            item.session.shouldfail = printable(str(error).splitlines()[0])
        if isinstance(error, PhoneError) and attempt and attempt.lease:
            pool, lease = self._session.pool, attempt.lease
            given_up = set_aside_if_sick(error, lease, pool.sick)
            others = any(p is not lease.phone and not pool.sick.reason(p) for p in pool.phones)
            played = [folder.read() for folder in folders if folder.exists()]
            repeatable = not any(risk_of(episode, task, error) for episode in played)
            lost = item.stash.get(_PHONES_LOST, 0) + any(episode.steps for episode in played)
            item.stash[_PHONES_LOST] = lost
            wanted = given_up and others
            item.stash[_TRY_ELSEWHERE] = wanted and repeatable and lost < _MOST_LOST_IN_PLAY
            if wanted and task and not item.stash[_TRY_ELSEWHERE]:
                why = f"it has cost {lost} phones" if repeatable else "it may have sent or paid"
                report.longrepr = f"{report.longrepr}\nNot tried on another phone: {why}."

    def _record_error(
        self, item: pytest.Item, task: Task, error: BaseException, folders: list[EpisodeFolder]
    ) -> list[EpisodeFolder]:
        """An item that broke outside its episode, in a fixture say, is accounted for too."""
        run, conditions, key = self._session.run, self._session.conditions, key_of(item, task)
        message = (
            str(error) if isinstance(error, HarnessError) else f"{type(error).__name__}: {error}"
        )
        with suppress(RecordError):  # a full disk is then the error that is being reported
            if folders:
                episode = folders[-1].read()
                episode.error = message if episode.error in (None, UNFINISHED) else episode.error
            elif run:
                unfilled = {name: f"{{{name}}}" for name in var_names(task)}
                episode = blank_record(
                    bind(task, conditions.seed, key.trial, unfilled), key, conditions
                )
                episode.error, folders = message, [run.begin(key)]
                attempt = item.stash.get(ATTEMPT, None)
                episode.phone = (
                    phone_stub(attempt.lease.phone) if attempt and attempt.lease else None
                )
            folders[-1].write(episode)
        return folders

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: pytest.Item | None) -> Any:
        """A task whose phone fell sick starts over, fixtures and all, on another phone."""
        session = self._session
        if not task_of(item) or not session.run or item.config.getoption("reruns", None):
            return None
        if len(session.attached.addresses) < 2 and len(session.options["phones"]) < 2:
            return None
        item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
        reports: list[pytest.TestReport] = []
        properties = list(item.user_properties)
        while True:  # each round sets a phone, or an app on it, aside for good
            item.stash[_TRY_ELSEWHERE], item.user_properties[:] = False, properties
            latest = runtestprotocol(item, log=False, nextitem=nextitem)
            if not (reports and any(report.skipped for report in latest)):
                reports = latest  # a skip must not hide the error that is in the record
            if not item.stash[_TRY_ELSEWHERE]:
                break
        for report in reports:
            item.ihook.pytest_runtest_logreport(report=report)
        item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
        return True


def _skip(report: pytest.TestReport, item: pytest.Item, reason: str) -> None:
    report.outcome = "skipped"
    vars(report).pop("wasxfail", None)
    report.longrepr = (str(item.path), (item.location[1] or 0) + 1, printable(f"Skipped: {reason}"))
