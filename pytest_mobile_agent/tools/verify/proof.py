"""The proof for one parameter row of one task."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ... import actions
from ...agents.base import Agent, Observation
from ...agents.player import Player
from ...agents.scripted import Noop
from ...checks.changes import snapshot
from ...checks.changes.compare import differences
from ...checks.evaluate import Findings
from ...device.lease import Lease
from ...judge.base import Judge
from ...judge.rules import RulesJudge
from ...record.folder import EpisodeFolder
from ...record.models import Episode, Key, Step
from ...runner.episode import Conditions, blank_record
from ...runner.examiner import Examiner, describe
from ...runner.loop import OFF_THE_PHONE
from ...runner.staging import Stage
from ...specs import moves
from ...specs.model import verb_of
from ...specs.task import Task
from ..playing import play
from .targets import Inspector

_WITHOUT_EFFECT = (moves.FinishMove, moves.WaitMove, moves.NoteMove)


@dataclass
class Proof:
    """`task` is bound. A HarnessError on the way is for the caller to report."""

    task: Task
    lease: Lease
    conditions: Conditions
    judge: Judge = field(default_factory=RulesJudge)
    steps: int = 0  # that `reference` took
    last_screen: bytes = b""

    def problems(self) -> Iterator[str]:
        with self._staged():
            fresh = snapshot.take(self.lease.phone, self.task)
        if faults := list(self._the_solution_passes()):
            yield from faults
            return
        yield from self._doing_nothing_fails(fresh)
        yield from self._stopping_short_fails()

    def _play(self, agent: Agent, task: Task | None = None) -> Episode:
        with tempfile.TemporaryDirectory(prefix="pma-verify-") as scratch:
            folder = EpisodeFolder(Path(scratch))
            sitting = play(
                task or self.task, self.lease, agent, self.judge, folder, self.conditions
            )
            if sitting.fault:
                raise sitting.fault
            if task is None and isinstance(agent, Inspector):
                self.last_screen = folder.picture(sitting.episode.steps[-1].before)
            return sitting.episode

    @contextmanager
    def _staged(self) -> Iterator[None]:
        phone = self.lease.reset(self.task.apps, self.task.language)
        stage = Stage(self.task, phone, self.conditions.allow_wipe)
        try:
            stage.set_up()
            yield
        finally:
            stage.tear_down()

    def _the_solution_passes(self) -> Iterator[str]:
        inspector = Inspector()
        episode = self._play(inspector)
        self.steps = len(episode.steps)
        yield from inspector.problems
        if inspector.is_lost:
            return
        if episode.end == "budget":
            yield f"`reference` needs more than the {episode.max_steps} steps that it may take."
        elif episode.end not in ("finished", "gave_up"):
            last = episode.steps[-1]
            yield f"`reference` ends as {episode.end} at step {last.index}: {last.reason}"
        elif not episode.success:
            for check in (each for each in episode.checks if not each.passed):
                shown = f"expected {check.expected}, found {check.found}"
                yield f"`reference` fails `{check.check}`: {shown}"
        else:
            for step in (each for each in episode.steps if each.score == 0):
                yield f"step {step.index} scores 0: {step.reason} ({step.thought})"
            yield from self._subtasks_need_work(episode)

    def _subtasks_need_work(self, episode: Episode) -> Iterator[str]:
        for earlier, later in zip(episode.subtasks, episode.subtasks[1:], strict=False):
            spec = self.task.subtasks[later.number - 1]
            if (
                spec.solution
                and not self.task.solution
                and (later.step or 0) <= (earlier.step or 0)
            ):
                yield f"subtask {later.number} holds before any of its own work is done."

    def _doing_nothing_fails(self, fresh: snapshot.Snapshot) -> Iterator[str]:
        phone, task, left_behind = self.lease.phone, self.task, []
        volatile = self.conditions.profiles.volatile

        class Looker(Noop):
            def step(self, seen: Observation) -> actions.Action:
                left_behind.extend(differences(fresh, snapshot.take(phone, task, fresh), volatile))
                return super().step(seen)

        episode = self._play(Looker())
        if left_behind:
            shown = "; ".join(describe(change.recorded()) for change in left_behind[:3])
            yield f"a reset does not give the same state again: {shown}. Undo it in `teardown`."
        if episode.success and not task.starts_done:
            yield (
                "the checks hold before the agent acts, so `noop` passes. Mend the setup or the "
                "checks, or say `starts_done: true`."
            )
        elif task.starts_done and not episode.success:
            yield "it says `starts_done`, but `noop` fails."
        elif episode.subtasks and episode.subtasks[0].reached and not task.starts_done:
            yield "subtask 1 holds before the agent acts."

    def _stopping_short_fails(self) -> Iterator[str]:
        script = self.task.script
        effective = [n for n, move in enumerate(script) if not isinstance(move, _WITHOUT_EFFECT)]
        if not effective or self.task.starts_done:
            return
        dropped, short = script[effective[-1]], [*script[: effective[-1]], moves.FinishMove()]
        if self.task.needs_model_judge:
            passes = self._play(
                Inspector(), self.task.model_copy(update={"solution": short})
            ).success
        else:
            findings = self._without_pictures(short)
            if (passes := findings.holds) is None:  # a read that failed proves nothing
                raise findings.faults[0]
        if passes:
            yield (
                f"it passes without the solution's last step (`{verb_of(type(dropped))}`, line "
                f"{dropped.line()}). Add a check for what that does, or drop the step."
            )

    def _without_pictures(self, script: list[moves.Move]) -> Findings:
        """Several times as fast as an episode, where only the checks matter."""
        phone, task = self.lease.phone, self.task
        episode = blank_record(task, Key("reference", task.id), self.conditions)
        with self._staged():
            examiner = Examiner(task, phone, self.conditions.profiles.volatile)
            examiner.begin(episode)
            player = Player(script, phone)
            while not player.done:
                action = player.next()[0]
                if not isinstance(action, OFF_THE_PHONE):
                    phone.perform(action)
                if phone.config.settle_quiet_ms:
                    phone.settle()
                step = Step(index=len(episode.steps), action=action.to_dict(), before="", marked="")
                episode.steps.append(step)
                examiner.after_step(step)
            return examiner.conclude(episode, False, None)
