"""Makes a task's `events` happen, between the agent's steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..device import Device
from ..errors import ConfigError, NotAsAssumed
from ..record.models import EVENT, Episode, Intervention
from ..specs.model import Spec
from ..tasks.changes import snapshot
from ..tasks.changes.excused import Excused, between
from ..tasks.checks.base import BaseCheck, CheckContext
from ..tasks.checks.evaluate import evaluate
from ..tasks.events import Event
from ..tasks.task import Task

LATE = "An event came as the agent was about to end the episode"

_OFF_THE_PHONE = ("finish", "answer", "give_up", "note", "ask_user", "invalid")


@dataclass
class EventState:
    """All that the events of an episode remember. It is plain data, so it can be copied."""

    due: dict[str, int] = field(default_factory=dict)  # by name: the step that it comes before
    happened: list[str] = field(default_factory=list)
    changes: list[Excused] = field(default_factory=list)


class Events:
    """The events of one episode.

    None can be outrun: one that is still to come when the agent ends the episode happens then, and
    the agent is asked again. Where it cannot be asked, `unfair` says what the verdict is worth.
    """

    def __init__(
        self,
        task: Task,
        phone: Device,
        episode: Episode,
        run: Callable[[Sequence[Spec]], object],
        can_ask_again: bool,
        start: snapshot.Snapshot | None,
    ) -> None:
        """`start` is the phone after the setup, if side effects are looked for."""
        self._task, self._phone, self._episode, self._run = task, phone, episode, run
        self.can_ask_again, self._start = can_ask_again, start
        self.state = EventState()

    def next_due(self) -> Event | None:
        """An event that is to happen before the next step."""
        index, due = len(self._episode.steps), self.state.due
        for event in self._waiting():
            if event.name not in due and holds_now(event.when, self._task, self._phone):
                due[event.name] = index + event.after
            if due.get(event.name, index + 1) <= index:
                return event
        return None

    def next_before_the_end(self) -> Event | None:
        """An event that the agent is to see before it may end the episode."""
        return next(iter(self._owed()), None) if self.can_ask_again else None

    def came_before(self, index: int) -> bool:
        """Whether one came between that step and the one before it."""
        return any(
            each.guard == EVENT and each.step == index for each in self._episode.interventions
        )

    def make_happen(self, event: Event, *, late: bool = False) -> None:
        """Runs its steps and records it."""
        task, phone, state = self._task, self._phone, self.state
        front = phone.foreground()
        before = self._start and snapshot.take(phone, task, self._start)
        self._run(event.do)
        if before:
            after = snapshot.take(phone, task, self._start)
            state.changes += between(*snapshot.comparable(phone, before, after))
        state.happened.append(event.name)
        detail = f"An event came before this step, and not from the last one: {event.name}"
        if late:
            detail = f"{LATE}: {event.name}"
        outcome = "happened" if phone.foreground() == front else "interrupted"
        index = len(self._episode.steps)
        self._episode.interventions.append(
            Intervention(step=index, guard=EVENT, outcome=outcome, detail=detail)
        )

    def unfair(self, success: bool | None) -> NotAsAssumed | None:
        """Why the checks, which were written for an episode with its events, decide nothing.

        A failure stands unless the agent did some work and ended while an event was on its way.
        """
        if not (owed := self._owed()) or self._episode.obeyed:
            return None
        episode = self._episode
        worked = any(step.action["type"] not in _OFF_THE_PHONE for step in episode.steps)
        was_coming = any(each.name in self.state.due for each in owed)
        if success is False and not (episode.end == "finished" and worked and was_coming):
            return None
        return NotAsAssumed(
            f"The episode cannot be scored: it ended before the event {owed[0].name!r}. Give that "
            "a `when` that holds early on every route, or make it `optional`."
        )

    def _waiting(self) -> list[Event]:
        """Those that have not happened, and wait for no other."""
        happened = self.state.happened
        return [
            event
            for event in self._task.events
            if event.name not in happened and event.follows in (None, *happened)
        ]

    def _owed(self) -> list[Event]:
        return [event for event in self._waiting() if not event.optional]


def holds_now(checks: Sequence[BaseCheck], task: Task, phone: Device) -> bool:
    """Whether the checks hold between two steps. A screen that cannot be read holds nothing."""
    for check in checks:
        findings = evaluate([check], CheckContext(phone, task))
        if mistake := next((f for f in findings.faults if isinstance(f, ConfigError)), None):
            raise mistake
        if not findings.holds:
            return False
    return True
