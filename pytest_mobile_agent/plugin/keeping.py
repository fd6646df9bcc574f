"""Items that are not played: finished ones, those that only lack the judge, and risky ones.

Such an item still goes through pytest's own setup, call and teardown, so marks and other plugins
treat it as ever. But it gets no fixtures, and its record stands in for its body.
"""

from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from ..errors import HarnessError, RecordError
from ..judge.rejudge import awaits_judge, judge_again
from ..record.folder import EpisodeFolder
from ..record.transfer import FarRun
from .attempt import Attempt
from .collect import task_of
from .items import ATTEMPT, KEPT, key_of
from .repeats import refusal, risk_of
from .session import MobileSession

_FIXTURES = pytest.StashKey[list[str]]()  # its own, while a record stands in
_RISK = pytest.StashKey[str | None]()  # of its last play in this process, if there was one
_SECONDS = pytest.StashKey[float]()
_TOLD = pytest.StashKey[pytest.TestReport]()  # of its last play, if that was risky


class Keeping:
    """Runs wherever items run."""

    def __init__(self, session: MobileSession) -> None:
        assert session.run is not None
        self._session, self._run = session, session.run

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if not isinstance(item, pytest.Function) or "_mobile_attempt" not in item.fixturenames:
            return
        if _FIXTURES in item.stash:
            item.fixturenames = item.stash[_FIXTURES]
            vars(item).pop("runtest", None)
        item.stash[KEPT] = True  # if this cannot be decided, the record is not to be touched
        if stand_in := self._stand_in(item):
            item.stash[_FIXTURES], item.fixturenames = item.fixturenames, ["_mobile_attempt"]
            vars(item)["runtest"] = lambda: stand_in(item.stash[ATTEMPT])
        else:
            item.stash[KEPT] = False

    def _stand_in(self, item: pytest.Item) -> Callable[[Attempt], None] | None:
        # Asked every time, since that is also how a worker learns that its controller is gone.
        risk: str | None = self._session.ask("risk", item.nodeid)
        if not item.config.getoption("mobile_repeat_risky"):
            risk = risk or item.stash.get(_RISK, None)
        if (task := task_of(item)) is None:
            return partial(_refuse, risk) if risk else None
        if not (folder := self._run.episode(key_of(item, task))).exists():
            return None
        episode = folder.read()
        if awaits_judge(episode):
            return partial(_judge, folder)
        if episode.outcome != "error" and _RISK not in item.stash:
            return partial(_report, folder, "")
        return partial(_report, folder, f"\n{refusal(risk)}") if risk else None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if (attempt := item.stash.get(ATTEMPT, None)) is None or call.when == "teardown":
            return report
        if item.stash.get(KEPT, False):
            report.duration += item.stash.get(_SECONDS, 0) * (call.when == "call")
        elif call.when == "call":
            fault = call.excinfo.value if call.excinfo else None
            risks = (risk_of(episode, task, fault) for episode, task in attempt.played)
            item.stash[_RISK] = next(filter(None, risks), None)
            if item.stash[_RISK]:
                item.stash[_TOLD] = report
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """From here on it is the controller that reads the report."""
        if self._session.is_far and (paths := getattr(report, "mobile_episodes", None)):
            paths[:] = [EpisodeFolder(Path(path)).home for path in paths]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, object, object]:
        result = yield
        if isinstance(self._run, FarRun):
            self._run.clear()
            if reasons := self._session.sick.reasons():
                with suppress(RecordError):
                    self._session.ask("set_aside", reasons)
        return result


def _refuse(risk: str, attempt: Attempt) -> None:
    earlier = attempt.item.stash.get(_TOLD, None)
    raise HarnessError(f"{refusal(risk)}\n\n{earlier.longreprtext if earlier else ''}".strip())


def _report(folder: EpisodeFolder, note: str, attempt: Attempt) -> None:
    attempt.folders.append(folder)
    episode = folder.reviewed()
    attempt.item.stash[_SECONDS] = episode.seconds
    if message := episode.error_afterwards:
        attempt.item.addfinalizer(partial(_fail_afterwards, message))
    if episode.outcome == "error":
        raise HarnessError(f"{episode.error}{note}")
    attempt.assert_passed(episode, note)


def _fail_afterwards(message: str) -> None:
    raise HarnessError(message)


def _judge(folder: EpisodeFolder, attempt: Attempt) -> None:
    attempt.folders.append(folder)
    judge = attempt.request.getfixturevalue("mobile_judge")
    folder.fetch()
    show = attempt.session.progress.show
    episode = judge_again(
        folder, judge, attempt.name_of(judge), lambda index: show(f"judging step {index + 1}")
    )
    if episode.passed and attempt.session.options["keep"] == "failed":
        folder.drop_pictures()
    _report(attempt.folders.pop(), "", attempt)
