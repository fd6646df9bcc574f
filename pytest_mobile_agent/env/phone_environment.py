"""An episode on a phone: handing the task or its subtasks to the agent, step by step."""

import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Self

from ..agents.base import AnyAgent, Decision, StepResult, Traits
from ..agents.scripted import Briefing
from ..android.lease import Lease
from ..errors import (
    ConfigError,
)
from ..record.models import Step
from ..tasks.task import Task
from . import on_device
from .choices import Named
from .context import Context
from .phone_restore import PhoneRestore
from .phone_verdict import PhoneVerdict
from .progress import Progress, read_progress
from .store import EpisodeStore


class PhoneEnvironment(PhoneRestore, PhoneVerdict):
    """The environment of a task that is played on a phone."""

    @classmethod
    def on_lease(
        cls,
        task: Task,
        lease: Lease,
        context: Context,
        store: EpisodeStore,
        judge: object = "rules",
    ) -> Self:
        """An environment that resets the leased phone before each episode."""

        def reset_phone(task: Task) -> None:
            lease.reset(task.apps, task.language)

        return cls(task, lease.phone, context, store, judge, reset_phone)

    def _step(self, decision: Decision) -> StepResult:
        self._background.finish()
        result, end = self._steps.take(decision)
        if end in (None, "budget", "loop") and self._suite and self._suite.is_over():
            end = "finished"
        if end is None:
            self._read_ahead()
            return result
        self._background.finish()
        out_of_time = end == "budget" and self.clock.is_spent
        if not (end := self._parts.end_current(end, out_of_time or self._guards.spending.is_over)):
            return replace(result, observation=self._begin_part(), handover=True)
        self._end = end
        if self._ahead:
            self._ahead.stop()
        return replace(result, done=True)

    def _read_ahead(self) -> None:
        if self._agent_thinks:
            self.phone.trees.fetch_ahead()

    def _after_step(self, step: Step) -> None:
        # Nothing is sent to the phone while the agent thinks, unless a pop-up is.
        is_left_alone = self._agent_thinks and not self.phone.interruptions.expected
        if is_left_alone and not (self._evaluator.runs_users_code or self.task.events):
            self._background.start(partial(self._check_step, step))
        else:
            self._check_step(step)

    def _check_step(self, step: Step) -> None:
        if self._diagnostics:
            self._diagnostics.after_step()
        if self.watches_step(step.index):
            self._evaluator.after_step(step)
        if self._ahead:
            self._ahead.after_step(step)

    def progress(self) -> Progress:
        """Reads the checks and the side effects as they are now. Call it before `finish`."""
        with self.recording_errors():
            self._background.finish()
            side_effects = len(self._evaluator.side_effects(self._events.state.changes) or ())
            return read_progress(self.task, self.phone, self.episode, side_effects)

    def catch_up(self) -> None:
        self._steps.catch_up()

    def next_agent(self, agent: Named[AnyAgent]) -> Named[AnyAgent]:
        if agent.choice is None:
            raise ConfigError(
                "--mobile-atomic builds a fresh agent for each subtask, which it cannot do for an "
                "object that a fixture made. Name it with --agent=module:Factory, or by its class."
            )
        return agent.rebuilt(self.context.options.build_timeout)

    @contextmanager
    def attached(self, agent: Named[AnyAgent]) -> Iterator[AnyAgent]:
        episode, part = self.episode, self._parts.current
        player: Any
        for player in (agent.instance, agent.inner):
            if Traits.of(player).plays_solution:
                seed = f"{episode.seed}:{self.task.id}:{episode.drawn_trial}"
                player.brief(Briefing(part, self.phone, seed))
        with ExitStack() as stack:
            stack.callback(self._revoke_if_hung)
            # A real phone's record must not lag, and a mirror's delay would pass for the agent's.
            if episode.phone and episode.phone.kind == "virtual" and not self.folder.mirror:
                stack.enter_context(self._steps.deferring())
            if self._traits.drives_phone:
                stack.enter_context(self.phone.trees.giving_way())
            elif not (self._traits.scripted or self._traits.on_device):
                stack.enter_context(self._reading_meanwhile())
            if self._traits.on_device:
                stack.enter_context(self._evaluator.expecting_input())
                stack.enter_context(
                    on_device.watching(
                        agent.instance, self.phone, self.task, self._assignment, self._guards
                    )
                )
            elif self._traits.drives_phone:
                player, told = agent.instance, self._assignment
                trees = not self._policy.published
                stack.enter_context(
                    player.running(
                        self.phone, episode, told.instruction, told.max_steps, self._redactor, trees
                    )
                )
            yield agent.instance

    @contextmanager
    def _reading_meanwhile(self) -> Iterator[None]:
        """Uses the time for which the agent thinks, on a phone whose reads take any."""
        self._agent_thinks = self.phone.config.settle_quiet_ms > 0
        try:
            self._read_ahead()
            yield
        finally:
            self._agent_thinks = False

    def _revoke_if_hung(self) -> None:
        """Cuts off the threads that a hung agent started, which may still act."""
        if self._end == "budget" and self.episode.steps[-1].action["type"] == "invalid":
            self.revoke(set(threading.enumerate()) - self._threads - {threading.current_thread()})

    def revoke(self, threads: Collection[threading.Thread]) -> None:
        self.phone.ban(threads)
