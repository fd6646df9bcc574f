"""One step on a phone: show the screen, record the decision, act, and wait for the screen."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace

from PIL import Image

from .. import actions
from ..agents.base import Decision, Observation, Observed, PastStep, Relayed, StepResult
from ..device import MAX_WAIT_SECONDS, Device, ScreenCapture
from ..errors import ActionRefused
from ..record.folder import EpisodeFolder
from ..record.models import End, Episode, Step
from ..tasks.events import Event
from ..vision.compare import ScreenIndex
from ..vision.frame import Frame
from ..vision.motion import has_spinner
from .clock import AgentClock
from .environment import Forfeit, new_step, shortened
from .events import Events
from .guards.episode import Guards
from .guards.policy import Stopped
from .observation import ObservationBuilder
from .pictures import PictureWriter
from .popups import Popups
from .stale import StaleScreens

UNREADABLE_IN_A_ROW = 3

_ENDINGS: dict[type[actions.Action], End] = {
    actions.Finish: "finished",
    actions.Answer: "finished",
    actions.GiveUp: "gave_up",
}
OFF_THE_PHONE = (*_ENDINGS, actions.Note, actions.AskUser, actions.Invalid)
# Not settled, since two such screens are not known to be the same.
_NO_PICTURE = ScreenCapture(Frame(Image.new("RGB", (1, 1))), settled=False)


@dataclass
class Assignment:
    """What one agent is asked to do: the whole task, or one subtask."""

    instruction: str
    max_steps: int
    user_knows: list[str]
    subtask: int | None = None  # from 1
    history: list[PastStep] = field(default_factory=list)


@dataclass
class StepTaker:
    """Takes the steps of one episode."""

    phone: Device
    episode: Episode
    folder: EpisodeFolder
    clock: AgentClock
    guards: Guards
    popups: Popups
    events: Events
    observer: ObservationBuilder
    stale: StaleScreens
    on_progress: Callable[[str], object]
    after_step: Callable[[Step], object]
    noting_the_aim: Callable[[Step, actions.Action], AbstractContextManager[None]]
    pictures: bool = True
    on_device: bool = False  # whether the agent's steps are over by the time that they come

    def __post_init__(self) -> None:
        self._screens = ScreenIndex(self.phone.config.status_bar_px)
        self.picture_writer = PictureWriter(self.folder)
        self._defers = self._is_behind = False

    @contextmanager
    def deferring(self) -> Iterator[None]:
        """Leaves writing a step's outcome to `catch_up`, or to the next step if that comes first.

        The step itself is still written before it is sent, so a kill loses none.
        """
        self._defers = True
        try:
            yield
        finally:
            self.stop_deferring()

    def stop_deferring(self) -> None:
        self._defers = self._is_behind = False

    def catch_up(self) -> None:
        if self._is_behind:
            self._write()
            self.picture_writer.start_marking()

    def begin(self, assignment: Assignment) -> Observation:
        """Gives the assignment's first observation."""
        self._assignment, self._earlier_popups = assignment, self.popups.extra_steps
        self.guards.loops.forget()
        self.guards.step = len(self.episode.steps)
        self.guards.allowlist.clear_the_way(None)
        self._keep(self._settle())
        return self._next_observation()

    def take(self, decision: Decision) -> tuple[StepResult, End | None]:
        """Gives the step's result, and how the assignment ended, if it did."""
        self.picture_writer.stop_marking()
        if isinstance(decision, Observed):
            if self.on_device:
                return self._take_observed(decision)
            decision = Decision.of(decision.action)
        motion = self.stale.motion
        motion.stop()
        action = self.observer.on_the_phone(decision.action)
        model_calls = decision.calls_made(self.clock.tally.take())
        if self.pictures and not isinstance(decision, Forfeit) and self._discards(decision, action):
            return StepResult(self.observe(), changed=True), None
        if type(action) in _ENDINGS and (event := self.events.next_before_the_end()):
            self.stale.discard(decision, action, self._shown, self.clock.took_ms)
            self._make_happen(event, late=True)
            return StepResult(self._next_observation(), changed=True), None
        step = self._write_down(replace(decision, action=action))
        with self.noting_the_aim(step, action):
            before, stopwatch = self.stale.just_before(self._sight, action), _Stopwatch()
            end = self._act(step, decision, action, model_calls)
        step.timings["action_ms"] = stopwatch.lap()
        if isinstance(decision, Relayed):  # the program set the pace of that
            self.clock.charge(step.timings["action_ms"] / 1000 - self.guards.seconds)
        action = actions.from_dict(step.action)  # a program's inputs may have been joined
        after, stopped = self._wait_in_the_allowed_apps(step, action, before)
        step.timings["settle_ms"] = stopwatch.lap()
        step.settled = after.settled
        if isinstance(action, actions.Wait) and has_spinner(after.moving, after.frame):
            step.settled = False
        step.changed = not self.pictures or motion.changed(action, before, after)
        if step.changed:
            motion.forget()
        step.after = self._keep(after)
        return self._conclude(step, decision, stopped or end)

    def _take_observed(self, seen: Observed) -> tuple[StepResult, End | None]:
        """Records a step that has happened. The guards can only end the episode after it."""
        guards, stopwatch, end = self.guards, _Stopwatch(), None
        if seen.before is not self._sight.frame:
            self._keep(ScreenCapture(seen.before, True))
        self._app = seen.apps[0]
        same_screen = ScreenCapture(seen.first_seen_as, self._sight.settled)
        step = self._write_down(seen, same_screen.frame)
        try:
            guards.allowlist.after_observed(seen.apps[1])
            guards.admit(step, seen.action, same_screen, 0)
        except ActionRefused as refusal:
            end = _refuse(step, refusal)
        step.settled, step.changed = seen.after.settled, seen.changed
        step.after = self._keep(seen.after)
        result = self._conclude(step, seen, end)
        self.clock.charge(stopwatch.lap() / 1000)  # the assistant has gone on meanwhile
        return result

    def _conclude(
        self, step: Step, decision: Decision, end: End | None
    ) -> tuple[StepResult, End | None]:
        action = actions.from_dict(step.action)
        if isinstance(decision.action, actions.Answer) and not step.refused:
            self.episode.answer = decision.action.text
        elif isinstance(action, actions.AskUser):
            step.user_reply = "\n".join(self._assignment.user_knows) or None
        self.after_step(step)
        past = PastStep(decision.action, step.thought, step.refused, changed=step.changed)
        self._assignment.history.append(past)
        end = end or self._ending(action)
        if end or not self._defers:
            self._write()
        seen = self.observer.resized(self._plain_observation()) if end else self._next_observation()
        self._is_behind = self._defers and not end
        if not self._is_behind:
            self.picture_writer.start_marking()
        return StepResult(seen, refused=step.refused, changed=step.changed), end

    def _next_observation(self) -> Observation:
        index = self.guards.step = len(self.episode.steps)
        self.guards.spending.before_thinking()
        while event := self.events.next_due():
            self._make_happen(event)
        if (sight := self.popups.before_step(self._sight)) is not self._sight:
            self._keep(sight)
        self.on_progress(f"step {index + 1} of at most {self.episode.max_steps}")
        return self.observe()

    def _make_happen(self, event: Event, late: bool = False) -> None:
        """The last step keeps a picture of what it did itself, so the judge cannot credit it."""
        steps = self.episode.steps
        if steps and steps[-1].after == f"step_{len(steps)}.png":
            steps[-1].after = self._add_picture(f"step_{len(steps) - 1}_after.png", self._shown)
        self.events.make_happen(event, late=late)
        self.guards.loops.forget()  # what changed nothing before may work now
        self.stale.motion.forget()
        self._keep(self._settle())
        self._write()

    def observe(self) -> Observation:
        """What the agent is to act on now."""
        self._app = self._sight.app or self.phone.foreground()
        seen = replace(self._plain_observation(), discarded=self.stale.discarded)
        observation = self.observer.observation(seen, self._app)
        if self.pictures and not self.on_device:
            self.stale.motion.watch(self._sight)
        return observation

    def _plain_observation(self) -> Observation:
        history = tuple(self._assignment.history)
        reply = self.episode.steps[-1].user_reply if history else None
        return Observation(
            self._assignment.instruction,
            self._shown.screenshot(),
            len(history),
            history,
            reply,
            episode_id=self.episode.episode_id,
            steps_left=self._steps_left(),
        )

    def _discards(self, decision: Decision, action: actions.Action) -> bool:
        """Looks again. If the screen was replaced while the agent thought, it is asked again."""
        newer = self.stale.newer(self._sight, action)
        if history := self._assignment.history:  # the last action may only have been slow
            history[-1] = replace(history[-1], changed=self.episode.steps[-1].changed)
        if not newer:
            return False
        if self.stale.asks_again:
            self.stale.discard(decision, action, self._shown, self.clock.took_ms)
            self.clock.refund()
        else:
            self._app = self.phone.foreground()
        self._keep(newer)
        return self.stale.asks_again

    def _write_down(self, decision: Decision, known_as: Frame | None = None) -> Step:
        """Before the action is sent, so that the record shows whatever may have landed."""
        steps, index = self.episode.steps, len(self.episode.steps)
        self.guards.notice(decision.action)
        last = steps[-1] if steps else None
        if last and not last.changed and not self.events.came_before(index):
            screen = last.screen
        else:
            unlike = last.screen if last and last.changed else None
            moving = self.stale.motion.left_out(decision.action, self._sight)
            screen = self._screens.number(known_as or self._sight.frame, unlike, moving)
        step = new_step(
            index,
            decision,
            app=self._app,
            subtask=self._assignment.subtask,
            before=f"step_{index}.png",
            marked=f"step_{index}.png" if self.pictures else "",
            screen=screen,
            timings={"agent_ms": self.clock.took_ms},
        )
        steps.append(step)
        self._write()
        if self.pictures:
            self.picture_writer.mark(step, self._shown, decision.action)
        return step

    def _act(
        self, step: Step, decision: Decision, action: actions.Action, model_calls: int
    ) -> End | None:
        """Sends the action past the guards. Gives the ending, if they or a forfeit make one."""
        guards, end = self.guards, decision.end if isinstance(decision, Forfeit) else None
        guards.seconds = 0
        if isinstance(action, actions.Wait):
            self.clock.charge(min(action.seconds, MAX_WAIT_SECONDS))
        sight = replace(self._sight, moving=self.stale.motion.left_out(action, self._sight))
        try:
            guards.admit(step, action, sight, model_calls)
            if isinstance(decision, Relayed) and decision.land:
                landed, lines = decision.land(guards.vet)
                guards.notice(landed)
                step.action, step.raw = landed.to_dict(), shortened("\n".join(lines))
            elif not isinstance(action, OFF_THE_PHONE):
                guards.perform(action)
        except ActionRefused as refusal:
            return _refuse(step, refusal) or end
        return end

    def _wait_in_the_allowed_apps(
        self, step: Step, action: actions.Action, before: ScreenCapture
    ) -> tuple[ScreenCapture, End | None]:
        """The settled screen, after any app that is not allowed has been left."""
        if self.on_device:  # a forfeit: the assistant is still at work, and is stopped next
            return self._sight, None
        # A program's input that cannot be read is an Invalid, and may have been sent.
        sent_nothing = isinstance(action, OFF_THE_PHONE) and not isinstance(action, actions.Invalid)
        is_settled = sent_nothing and self.stale.has_stayed(self._sight, self.clock.took_ms)
        after = before if is_settled else self._settle()
        allowlist = self.guards.allowlist
        try:
            if not step.refused and not isinstance(action, (*OFF_THE_PHONE, actions.Wait)):
                allowlist.after_action(self._app)
            elif allowlist.clear_the_way(self._app):
                after = self._settle()
        except ActionRefused as refusal:
            return self._settle(), _refuse(step, refusal)
        return after, None

    def _ending(self, action: actions.Action) -> End | None:
        history = self._assignment.history
        recent = [type(past.action) for past in history[-UNREADABLE_IN_A_ROW:]]
        if recent == [actions.Invalid] * UNREADABLE_IN_A_ROW:
            return "collapse"
        if type(action) in _ENDINGS:
            return _ENDINGS[type(action)]
        return "budget" if self._steps_left() <= 0 else None

    def _steps_left(self) -> int:
        for_popups = self.popups.extra_steps - self._earlier_popups
        return self._assignment.max_steps + for_popups - len(self._assignment.history)

    def _settle(self) -> ScreenCapture:
        if self.pictures:
            return self.phone.settle()
        if self.phone.config.settle_quiet_ms:
            self.phone.settle()
        return _NO_PICTURE

    def _keep(self, sight: ScreenCapture) -> str:
        """Makes it the screen before the next step. Only `_shown`, its masked copy, leaves here."""
        self._sight = sight
        if self.on_device and (redactor := self.guards.redactor):
            self._shown = redactor.picture(sight.frame, self.phone)  # the phone has moved on
        else:
            self._shown = self.guards.shown(sight.frame) if self.pictures else sight.frame
        return self._add_picture(f"step_{len(self.episode.steps)}.png", self._shown)

    def _add_picture(self, name: str, frame: Frame) -> str:
        return self.picture_writer.add(name, frame) if self.pictures else ""

    def _write(self) -> None:
        self._is_behind = False
        if self.pictures:  # without them, the record is not kept
            self.folder.write(self.episode, under_way=True)


def _refuse(step: Step, refusal: ActionRefused) -> End | None:
    step.refused = str(refusal)
    return refusal.end if isinstance(refusal, Stopped) else None


class _Stopwatch:
    def __init__(self) -> None:
        self._last = time.perf_counter()

    def lap(self) -> int:
        """Milliseconds since the last lap."""
        earlier, self._last = self._last, time.perf_counter()
        return round((self._last - earlier) * 1000)
