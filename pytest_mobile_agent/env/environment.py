"""The life of an episode and of its record, and who is to blame when a part of it fails."""

import json
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from numbers import Integral
from threading import Thread
from typing import Any, Self
from uuid import uuid4

from ..actions import Action, Finish, Invalid
from ..agents.base import AnyAgent, Decision, Observation, StepResult, Traits
from ..errors import ConfigError, HarnessError, SnapshotRefused
from ..i18n import R_
from ..judge.base import Judge
from ..record.folder import EpisodeFolder
from ..record.models import End, Episode, Key, Prices, Step, Tokens
from ..tasks.task import Task
from .choices import Named, resolve
from .clock import AgentClock
from .context import Context
from .requests import RequestRecorder
from .snapshots import Snapshot
from .store import EpisodeStore

NO_AGENT = "manual"  # the agent's name where the caller takes the steps itself
_LONGEST_TEXT = 100_000


@dataclass(frozen=True)
class Forfeit(Decision):
    """A step that the agent never took, because it crashed or ran out of time."""

    end: End = "collapse"

    def calls_made(self, counted: int) -> int:
        return 0  # a call that was cut short has no token counts, and the episode is over anyway

    @classmethod
    def out_of_time(cls, limit: float) -> Self:
        return cls(
            Invalid(R_("the agent ran out of time ({seconds} s)", seconds=f"{limit:g}")),
            end="budget",
        )


class Environment(ABC):
    """Plays episodes of one task: `reset`, then `step` until it is done, then `finish`.

    Guards, budgets and redaction are inside `step`, so no caller can go round them. A fault that is
    not the agent's raises a `HarnessError`, after the episode has been recorded as an error.
    """

    episode: Episode
    """The record of the present episode, as far as it has come."""
    folder: EpisodeFolder
    """Where that record and its pictures are kept."""
    task: Task
    """The task; after `reset`, with that episode's values filled in."""

    def __init__(
        self, task: Task, context: Context, store: EpisodeStore, judge: object = "rules"
    ) -> None:
        self.task = self._definition = task
        self.context, self._store, self._default_judge = context, store, judge
        self.resources = ExitStack()  # closed with the environment
        self.clock = AgentClock(task.time_limit)
        self._teardown = ExitStack()
        self._is_open = False  # between `reset` and the episode's verdict or error
        self._is_closed = False
        self._end: End | None = None

    def reset(
        self,
        agent: object = None,
        judge: object = None,
        *,
        name: str | None = None,
        instance: int | None = None,
    ) -> Observation:
        """Starts an episode, and gives its first observation.

        `agent` only says which aids the episode gets, and names it unless there is a `name`. Raises
        `Unmet`, and records nothing, if the task cannot be played fairly here. With `instance`, the
        episode has the values, look and pop-ups of that trial, whichever trial it is itself.
        """
        self._refuse_if_closed()
        if instance is not None and not (isinstance(instance, Integral) and instance >= 1):
            raise ConfigError(f"An instance is a whole number from 1, not {instance!r}.")
        self._instance = None if instance is None else int(instance)
        self.tear_down()
        self._agent = None if agent is None else resolve("agent", agent, self.context)
        self._traits = Traits.of(self._agent.instance) if self._agent else Traits()
        chosen = self._default_judge if judge is None else judge
        self._judge: Named[Judge] = resolve("judge", chosen, self.context)
        name = name or (self._agent.name if self._agent else NO_AGENT)
        key = self._store.next_key(name, self.task.id)
        self.task = self._prepare(self._definition, self._instance or key.trial)
        self.episode = self._new_episode(key)
        self.episode.instance = self._instance
        self.folder = self._store.begin(self.episode, self.task, self._agent, self._judge)
        self._is_open, self._end, self._started = True, None, time.monotonic()
        self._requests = RequestRecorder(self.episode, self.folder)
        with self.recording_errors():
            seen = self._reset()
            self._requests.begin_turn(seen, self.clock.tally)
        self.clock.start()
        return seen

    def _refuse_if_closed(self) -> None:
        if self._is_closed:
            raise RuntimeError("The environment is closed, and its phone may be another's.")

    def snapshot(self) -> Snapshot:
        """Saves the episode that is under way, with its phone.

        Raises `SnapshotRefused`, and the episode goes on, if the phone or the task has none.
        """
        raise SnapshotRefused(f"{self.task.id} is played on no phone, so it has no snapshots.")

    def restore(
        self,
        saved: Snapshot,
        agent: object = None,
        judge: object = None,
        *,
        name: str | None = None,
    ) -> Observation:
        """Starts an episode that goes on from the snapshot, and gives its observation.

        It has a record of its own, which begins with the snapshot's steps. If there are any, it is
        partial. The other arguments are those of `reset`; the default agent is the snapshot's.
        """
        raise SnapshotRefused(f"{self.task.id} is played on no phone, so it has no snapshots.")

    @property
    def is_under_way(self) -> bool:
        """Whether there is an episode that takes more steps."""
        return self._is_open and not self._end

    def step(self, action: Action | Decision) -> StepResult:
        """Does the action, if the guards let it, and waits for the screen to be still."""
        if not self.is_under_way:
            raise RuntimeError("No episode is under way. Call `reset` to start one.")
        decision = Decision.of(action)
        with self.recording_errors():
            if not self.clock.stop():
                decision = Forfeit.out_of_time(self.clock.limit)
            result = self._step(decision)
            self._requests.begin_turn(result.observation, self.clock.tally)
        self.clock.start()
        return result

    def finish(self, *, score: bool = True, tear_down: bool = True) -> Episode:
        """Ends the episode, runs its checks, has its steps judged, and gives its record.

        An episode that is not done yet gets a `Finish` step. Without `score` it has a `success`
        but no outcome, until `pma judge` scores it. Without `tear_down`, the phone stays as the
        agent left it until the next `reset`, or `close`.
        """
        if not self._is_open:
            raise RuntimeError("No episode is under way. Call `reset` to start one.")
        while not self._end:
            self.step(Finish())
        with self.recording_errors():
            self._evaluate(self._end)
            if tear_down:
                self._teardown.close()
        self._is_open = False
        try:
            self._score(score)
        except Exception as error:  # the ending, and what the state checks settled, are kept
            raise self._record_fault(error) from None
        self._close_record()
        return self.episode

    def tear_down(self) -> None:
        """Undoes the task's setup. An episode that was not finished stays an error."""
        self._is_open = False
        self._teardown.close()

    def close(self) -> None:
        """Tears down, and gives the phone back."""
        self._is_closed = True
        with self.resources:
            self.tear_down()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def recording_errors(self) -> Iterator[None]:
        """Makes the episode an error if the block raises. For callers that run an agent."""
        try:
            yield
        except BaseException as error:
            if not self._is_open:
                raise
            self._on_fault(error)
            # The first fault is the one to report. What is not undone stays on the undo list.
            with suppress(HarnessError):
                self.tear_down()
            if not isinstance(error, Exception):
                raise  # Ctrl-C: the record on the disk already says that it is unfinished
            self.episode.end, self.episode.success = "error", None
            raise self._record_fault(error) from None

    @abstractmethod
    def attached(self, agent: Named[AnyAgent]) -> AbstractContextManager[AnyAgent]:
        """Readies an agent to be run, and takes back what it was given afterwards."""

    def catch_up(self) -> None:  # noqa: B027 (optional)
        """Does what was put off, now that the attached agent turns out to take its time."""

    def next_agent(self, agent: Named[AnyAgent]) -> Named[AnyAgent]:
        """The agent that takes over after a `handover`."""
        return agent.rebuilt(self.context.options.build_timeout)

    def revoke(self, threads: Collection[Thread]) -> None:  # noqa: B027 (a dataset has no phone)
        """Cuts an agent's threads off from the phone."""

    @abstractmethod
    def _prepare(self, task: Task, trial: int) -> Task:
        """The task as this trial plays it. Raises Unmet before anything is spent or recorded."""

    @abstractmethod
    def _reset(self) -> Observation: ...

    @abstractmethod
    def _step(self, decision: Decision) -> StepResult:
        """Sets `_end` when the episode is over."""

    @abstractmethod
    def _evaluate(self, end: End) -> None:
        """Sets the episode's checks, `end` and `success`."""

    @abstractmethod
    def _score(self, wanted: bool) -> None:
        """Sets the episode's `score`, and clears its `error`."""

    def _on_fault(self, error: BaseException) -> None:  # noqa: B027 (optional)
        """Called before the teardown that follows an error."""

    def _masked(self, text: str) -> str:
        return text

    def _benchmark(self) -> str:
        """The kind of dataset that the task is from, if it is from one."""
        return ""

    def _new_episode(self, key: Key) -> Episode:
        episode = blank_episode(self.task, key, self.context)
        episode.episode_id = uuid4().hex
        episode.judge, episode.scripted = self._judge.name, self._traits.scripted
        if self._agent:
            episode.agent_class = self._agent.class_path
            if asks := getattr(self._agent.instance, "has_our_wording", None):
                episode.our_wording = asks(self._benchmark())
        profile = self.context.profiles.agents.get(key.agent)
        if profile and profile.token_prices:
            episode.prices = Prices(**profile.token_prices.model_dump())
        return episode

    def _record_fault(self, error: Exception) -> HarnessError:
        if not isinstance(error, HarnessError):
            apology = R_("pytest-mobile-agent itself failed. Please report this.")
            trace = "".join(traceback.format_exception(error))
            error = HarnessError(f"{apology}\n{trace}")
        error.args = (self._masked(str(error)),)
        self.episode.error, self.episode.score = str(error), None
        self._close_record()
        return error

    def _close_record(self) -> None:
        self.episode.seconds = round(time.monotonic() - self._started, 3)
        self.folder.write(self.episode)
        self._requests.write(self._masked if self.folder.mask else None)


def blank_episode(task: Task, key: Key, context: Context) -> Episode:
    """The record of an episode that has not been played, which makes it an error so far."""
    options = context.options
    episode = Episode(
        **key._asdict(),
        instruction=task.instruction,
        language=task.language,
        source=task.location,
        suite=task.suite,
        params=task.parameters,
        row=task.row_index,
        labels=task.labels,
        tags=task.tags,
        apps=task.apps,
        infeasible=task.infeasible,
        seed=options.seed,
        max_steps=context.policy(task).limited(task).step_budget,
        solution_steps=None if task.explores else task.solution_steps,
        explores=task.explores,
        min_score=options.min_score if task.min_score is None else task.min_score,
        started=datetime.now(UTC).isoformat(timespec="seconds"),
    )
    redactor = context.redactor(task)
    return redactor.masked(episode) if redactor else episode


def new_step(index: int, decision: Decision, **seen: Any) -> Step:
    """The record of a decision. `seen` has the step's other fields."""
    scheduler_read, scheduler_wrote = decision.scheduler_tokens
    return Step(
        index=index,
        action=decision.action.to_dict(),
        thought=shortened(decision.thought),
        raw=shortened(decision.raw),
        tokens=Tokens(prompt=decision.prompt_tokens, completion=decision.completion_tokens),
        scheduler_tokens=Tokens(prompt=scheduler_read, completion=scheduler_wrote),
        details=json.loads(json.dumps(dict(decision.details), default=str, skipkeys=True)),
        **seen,
    )


def shortened(value: object) -> str | None:
    """An agent's text, as much of it as the record keeps."""
    return None if value is None else str(value)[:_LONGEST_TEXT]
