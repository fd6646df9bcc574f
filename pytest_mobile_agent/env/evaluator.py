"""All that decides an episode's success: its subtasks, its final checks and its side effects."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar, cast

from ..device import Device, Unrecorded
from ..errors import NotAsAssumed, PhoneError
from ..i18n import R_
from ..judge.base import Ruling
from ..record.models import RECORDED_INPUT, CheckResult, Episode, Question, SideEffect, Step
from ..tasks.changes import excused, snapshot
from ..tasks.changes.compare import not_allowed
from ..tasks.checks import builtin
from ..tasks.checks.base import BaseCheck, CheckContext
from ..tasks.checks.evaluate import Findings, evaluate
from ..tasks.checks.kinds import AnyOf, Not
from ..tasks.checks.logs import CrashedCheck, LogcatCheck
from ..tasks.subtask_tracker import SubtaskTracker
from ..tasks.task import Task
from .obedience import Obedience
from .outbox import Outbox

_MOST_RECORDED = 50
_NAME, _EXPECTED = RECORDED_INPUT, "no change but by a recorded step"
_MOST_SHOWN = 3
# It may be a password, and redaction learns those only from recorded steps.
_TYPED = re.compile(r"(?s)(?:(?<=\btext )|(?<=--es )|(?<=-keyboard )).*")
_ONLY_READ = {
    *(builtin.SettingCheck, builtin.ContentCheck, builtin.SqliteCheck, builtin.FileCheck),
    *(builtin.ForegroundCheck, builtin.NotificationCheck, builtin.AnswerCheck, AnyOf, Not),
    builtin.AskedCheck,
}
_OUR_OWN = {
    *_ONLY_READ,
    *(builtin.ShellCheck, builtin.ScreenTextCheck, builtin.JudgeCheck, LogcatCheck, CrashedCheck),
}
_DUMPS_CLASHED = (
    "The agent runs `uiautomator dump` itself, which our own reading of the UI tree may have "
    "killed. Later episodes leave it room. For the first too, give the phone `tree: shared` in "
    "mobile_agent.yaml."
)
A = TypeVar("A")
B = TypeVar("B")


class Evaluator:
    """Watches an episode on the phone, and decides its checks."""

    def __init__(self, task: Task, phone: Device, volatile: Sequence[str] = ()) -> None:
        """Notes the phone's state, so build it once the phone is set up."""
        self._task, self._phone, self._volatile = task, phone, volatile
        self._kinds = {type(part) for part in task.walk() if isinstance(part, BaseCheck)}
        self.before, self._early_tracker = self._both(
            lambda: None if task.may_change is None else snapshot.take(phone, task, lazily=True),
            lambda: self._tracker() if task.first_subtask == 1 else None,  # or steps come first
        )
        self._outbox = Outbox(task, phone, self.before) if self.before else None

    @property
    def runs_users_code(self) -> bool:
        """Such code may act on the phone, or use what belongs to one thread, as SQLite does."""
        return not self._kinds <= _OUR_OWN

    def _tracker(self) -> SubtaskTracker:
        return SubtaskTracker(self._task, CheckContext(self._phone, self._task))

    def begin(self, episode: Episode) -> None:
        """Starts watching. Call it just before the agent's first step."""
        self.subtasks = self._early_tracker or self._tracker()
        episode.subtasks = self.subtasks.results
        self._obedience = Obedience(self._task, self._phone, episode) if self._task.obeyed else None
        # A scripted agent is handed the phone, and its results are labelled so.
        self._unrecorded = None if episode.scripted else self._phone.watch_unrecorded()
        if self.before and episode.phone:
            episode.phone.notes += [
                R_("{uri} was not compared", uri=uri) for uri in self.before.unreadable
            ]

    @contextmanager
    def expecting_input(self) -> Iterator[None]:
        """Takes all input during the block for the agent's steps, as an assistant's is."""
        self._unrecorded = None
        yield
        self._unrecorded = self._phone.watch_unrecorded()

    def after_step(self, step: Step) -> None:
        reads: list[Callable[[], None]] = [partial(self.subtasks.after, step)]
        if self._unrecorded:
            reads.append(self._unrecorded.poll)
        if self._obedience:
            reads.append(partial(self._obedience.after, step))
        if self._outbox:
            reads.append(partial(self._outbox.after, step))
        if self.runs_users_code:
            for read in reads:
                read()
        else:
            self._phone.system.together(reads)

    def conclude(
        self,
        episode: Episode,
        gave_up: bool,
        ask_judge: Callable[[str | Question], Ruling] | None,
        by_events: Sequence[excused.Excused] = (),
    ) -> Findings:
        """Decides the subtasks, the final checks and the side effects."""
        task = self._task
        self._phone.interruptions.clear()  # our own pop-up must not hide the agent's work
        scene = CheckContext(self._phone, task, episode.answer, ask_judge, episode.questions)
        findings, effects = self._both(
            lambda: self.subtasks.conclude(scene, episode.steps) + evaluate(task.expect, scene),
            partial(self.side_effects, by_events),
        )
        self.subtasks.credit_unsaid(findings, episode.steps)
        if self._obedience:
            findings = self._obedience.conclude(scene) + findings
        if task.infeasible:
            found = "it did" if gave_up else "it did not"
            findings.results.append(self._own("infeasible", "the agent gives up", found, gave_up))
        if effects is not None:
            episode.side_effects = effects[:_MOST_RECORDED]
            found = "; ".join(map(describe, effects[:3])) or "none"
            if len(effects) > 3:
                found += f"; and {len(effects) - 3} more"
            findings.results.append(self._own("may_change", "no other change", found, not effects))
        if self._unrecorded:  # last, so that it covers all that the checks have read
            unrecorded = self._unrecorded.finish()
            findings = check_recorded_input(unrecorded) + findings
            if unrecorded.dumps_the_tree and self._phone.trees.share_from_now_on():
                was_blocked = any(each.outcome == "blocked" for each in episode.interventions)
                if findings.holds is False and not (unrecorded.commands or was_blocked):
                    findings.faults.append(PhoneError(_DUMPS_CLASHED))
        return findings

    def _both(self, first: Callable[[], A], second: Callable[[], B]) -> tuple[A, B]:
        """Two reads: side by side, unless a check runs the user's code or asks the judge."""
        if not self._kinds <= _ONLY_READ:
            return first(), second()
        reads: list[Callable[[], object]] = [first, second]
        return cast(tuple[A, B], tuple(self._phone.system.together(reads)))

    def side_effects(self, by_events: Sequence[excused.Excused] = ()) -> list[SideEffect] | None:
        if self.before is None or self._task.may_change is None:
            return None
        after = snapshot.take(self._phone, self._task, self.before)
        before, after = snapshot.comparable(self._phone, self.before, after)
        if self._outbox:
            self._outbox.restore_deleted(after, [each.change for each in by_events])
        baseline = excused.Baseline(before, by_events)
        found = baseline.agents_changes(after, self._volatile)
        others = not_allowed(found, self._task.may_change, baseline.snapshot, after, self._phone)
        return [change.recorded() for change in others]

    def _own(self, key: str, expected: str, found: str, passed: bool) -> CheckResult:
        line = self._task.line(key)
        return CheckResult(check=key, expected=expected, found=found, passed=passed, line=line)


def describe(effect: SideEffect) -> str:
    states = " -> ".join(filter(None, (effect.before, effect.after)))
    return f"{effect.kind} {effect.where} ({states})"


def check_recorded_input(unrecorded: Unrecorded) -> Findings:
    """Checks that the steps are all that was done to the phone.

    A command is the agent's, so it fails. A touch may be a person's, so a pass is an error.
    """
    if commands := unrecorded.commands:
        shown = [f"`{_TYPED.sub('…', each)[:120]}`" for each in commands[:_MOST_SHOWN]]
        if len(commands) > _MOST_SHOWN:
            shown.append(f"{len(commands) - _MOST_SHOWN} more")
        found = f"sent to the phone outside any step: {', '.join(shown)}"
        return Findings([CheckResult(check=_NAME, expected=_EXPECTED, found=found, passed=False)])
    if unrecorded.touches:
        found = R_("the phone had touches or key presses that belong to no step")
        result = CheckResult(check=_NAME, expected=_EXPECTED, found=found, passed=None)
        return Findings(
            [result], [NotAsAssumed(R_("The episode cannot be scored: {problem}.", problem=found))]
        )
    return Findings()
