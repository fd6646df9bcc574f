"""Look, decide, act, wait for the screen, and write the step down."""

import json
import time
from collections.abc import Callable
from contextlib import ExitStack

from .. import actions
from ..agents.base import Agent, Decision, Observation, PastStep
from ..agents.command import CommandAgent, Relayed
from ..device.phone import MAX_WAIT_SECONDS, Phone
from ..device.settle import Sight
from ..errors import ActionRefused
from ..record.folder import EpisodeFolder
from ..record.models import End, Episode, Step, Tokens
from ..specs.task import Task
from ..vision.compare import ScreenIndex, differs
from ..vision.frame import Frame
from ..vision.marks import marked
from .aids import aids_of, with_aids
from .popups import Popups
from .thinker import Crashed, OutOfTime, Thinker

UNREADABLE_IN_A_ROW = 3
_LONGEST_TEXT = 100_000

_ENDINGS: dict[type[actions.Action], End] = {
    actions.Finish: "finished",
    actions.Answer: "finished",
    actions.GiveUp: "gave_up",
}
OFF_THE_PHONE = (*_ENDINGS, actions.Note, actions.AskUser, actions.Invalid)


class Loop:
    def __init__(
        self,
        phone: Phone,
        episode: Episode,
        folder: EpisodeFolder,
        progress: Callable[[str], object],
        after_step: Callable[[Step], object],
        popups: Popups,
    ) -> None:
        self._popups = popups
        self._phone, self._progress, self._after_step = phone, progress, after_step
        self._episode, self._folder = episode, folder
        self._screens = ScreenIndex(phone.config.status_bar_px)

    def run(self, agent: Agent, task: Task, subtask: int | None = None) -> End:
        """Called again for each `subtask` that is handed over alone."""
        self._task, self._subtask = task, subtask
        self._history: list[PastStep] = []
        self._episode.aids = aids_of(agent)
        thinker = Thinker(agent, self._task.time_limit)
        try:
            sight = self._phone.settle()
            self._folder.add_picture(f"step_{len(self._episode.steps)}.png", sight.frame.png)
            with ExitStack() as stack:
                if isinstance(agent, CommandAgent):
                    stack.enter_context(agent.running(self._phone, self._episode, task))
                return self._steps(sight, thinker)
        finally:
            thinker.stop()
            self._phone.link.banned.add(thinker.thread)

    def _steps(self, sight: Sight, thinker: Thinker) -> End:
        budget = self._task.step_budget - self._popups.extra_steps
        while len(self._history) < budget + self._popups.extra_steps:
            index = len(self._episode.steps)
            if (seen := self._popups.before_step(sight)) is not sight:
                sight = seen
                self._folder.add_picture(f"step_{index}.png", sight.frame.png)
            self._progress(f"step {index + 1} of at most {self._episode.max_steps}")
            sight, end = self._step(index, sight, thinker)
            if end:
                return end
        return "budget"

    def _step(self, index: int, before: Sight, thinker: Thinker) -> tuple[Sight, End | None]:
        app, clock = self._phone.foreground(), _Stopwatch()
        decision, end = self._decide(before.frame, app, thinker)
        action, timings = decision.action, {"agent_ms": clock.lap()}
        step = self._write_down(index, decision, before.frame, app, timings)
        clock.lap()
        if isinstance(action, actions.Wait):
            thinker.seconds_left -= min(action.seconds, MAX_WAIT_SECONDS)
        try:
            if isinstance(decision, Relayed) and decision.land:
                action, lines = decision.land()
                step.action, step.raw = action.to_dict(), _text("\n".join(lines))
            elif not isinstance(action, OFF_THE_PHONE):
                self._phone.perform(action)
        except ActionRefused as refusal:
            step.refused = str(refusal)
        step.timings["action_ms"] = clock.lap()
        if isinstance(decision, Relayed):  # the program set the pace of that
            thinker.seconds_left -= step.timings["action_ms"] / 1000
        after = self._phone.settle()
        step.timings["settle_ms"] = clock.lap()
        step.settled = after.settled
        step.changed = differs(
            before.frame.image, after.frame.image, self._phone.config.status_bar_px
        )
        step.after = self._folder.add_picture(f"step_{index + 1}.png", after.frame.png)
        if isinstance(action, actions.Answer):
            self._episode.answer = action.text
        elif isinstance(action, actions.AskUser):
            step.user_reply = "\n".join(self._task.user_knows) or None
        self._after_step(step)
        self._folder.write(self._episode)
        self._history.append(PastStep(action, step.thought, step.refused))
        recent = [type(past.action) for past in self._history[-UNREADABLE_IN_A_ROW:]]
        collapsed = recent == [actions.Invalid] * UNREADABLE_IN_A_ROW
        return after, end or ("collapse" if collapsed else _ENDINGS.get(type(action)))

    def _decide(
        self, frame: Frame, app: str | None, thinker: Thinker
    ) -> tuple[Decision, End | None]:
        # A copy, so that an agent that draws on its screenshot does not draw on the record.
        history = tuple(self._history)
        reply = self._episode.steps[-1].user_reply if history else None
        seen = Observation(self._task.instruction, frame.image.copy(), len(history), history, reply)
        seen = with_aids(seen, self._episode.aids, self._phone, app)
        try:
            return thinker.decide(seen), None
        except Crashed as crash:
            return Decision(actions.Invalid(f"the agent crashed: {crash}")), "collapse"
        except OutOfTime:
            self._phone.link.banned.add(thinker.thread)
            why = f"the agent ran out of time ({self._task.time_limit:g} s)"
            return Decision(actions.Invalid(why)), "budget"

    def _write_down(
        self, index: int, decision: Decision, frame: Frame, app: str | None, timings: dict[str, int]
    ) -> Step:
        """Before the action is sent, so that the record shows whatever may have landed."""
        with_mark = marked(frame.image, decision.action)
        png = Frame(with_mark).png if with_mark else frame.png
        last = self._episode.steps[-1] if index else None
        if last and not last.changed:
            screen = last.screen
        else:
            screen = self._screens.number(frame.image, unlike=last.screen if last else None)
        scheduler_read, scheduler_wrote = decision.scheduler_tokens
        step = Step(
            index=index,
            action=decision.action.to_dict(),
            thought=_text(decision.thought),
            raw=_text(decision.raw),
            app=app,
            subtask=self._subtask,
            before=f"step_{index}.png",
            marked=self._folder.add_picture(f"step_{index}_marked.png", png),
            screen=screen,
            timings=timings,
            tokens=Tokens(prompt=decision.prompt_tokens, completion=decision.completion_tokens),
            scheduler_tokens=Tokens(prompt=scheduler_read, completion=scheduler_wrote),
            details=json.loads(json.dumps(dict(decision.details), default=str, skipkeys=True)),
        )
        self._episode.steps.append(step)
        self._folder.write(self._episode)
        return step


def _text(value: object) -> str | None:
    return None if value is None else str(value)[:_LONGEST_TEXT]


class _Stopwatch:
    def __init__(self) -> None:
        self._last = time.perf_counter()

    def lap(self) -> int:
        """Milliseconds since the last lap."""
        earlier, self._last = self._last, time.perf_counter()
        return round((self._last - earlier) * 1000)
