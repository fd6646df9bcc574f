"""Runs the agent's own code: under the time limit, and with its faults told from its server's."""

import contextvars
import queue
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from ..actions import Action, Finish, Invalid
from ..agents.awaiting import EVENT_LOOP, EventLoop, awaited
from ..agents.base import AnyAgent, Decision, Observation, SessionRevoked, StepResult
from ..android.link import BY_THE_AGENT
from ..errors import HarnessError, ModelError
from ..i18n import R_
from ..llm.calls import TALLY
from ..specs.functions import CRASHES, describe_crash
from .agent_threads import AgentStopped, AgentThreads
from .choices import Named
from .environment import Environment, Forfeit
from .outages import OwnClientWatch, causes, is_outage

_SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class _Raised:
    error: BaseException


class _Session:
    """The agent's end of an episode. Its steps are carried out on the runner's thread."""

    def __init__(self, observation: Observation) -> None:
        self.observation = observation
        self.decisions: queue.SimpleQueue[Decision | _Raised] = queue.SimpleQueue()
        self.results: queue.SimpleQueue[StepResult | None] = queue.SimpleQueue()
        self.is_over = False
        self._one_at_a_time = threading.Lock()

    def step(self, action: Action | Decision) -> StepResult:
        with self._one_at_a_time:
            if self.is_over:
                raise SessionRevoked
            self.decisions.put(Decision.of(action))
            result = self.results.get()
            self.is_over = result is None or result.done
            if result is None:
                raise SessionRevoked
            self.observation = result.observation
            return result


class AgentRunner:
    """One agent's part in an episode.

    The agent gets a thread, because nothing else can be walked away from when it hangs.
    """

    def __init__(self, env: Environment, agent: Named[AnyAgent]) -> None:
        self._env, self._agent, self._clock = env, agent, env.clock
        self._event_loop = EventLoop()
        built = agent.threads
        self._threads = built if built and not built.has_ended else AgentThreads()
        self._is_awaited = False  # whether the agent owes an action

    def play(self, seen: Observation) -> StepResult:
        """Until the episode is done, or is to be handed over to a fresh agent."""
        env, session = self._env, _Session(seen)
        with ExitStack() as stack:
            stack.enter_context(self._threads.tracking())
            stack.callback(self._end_threads)
            agent = stack.enter_context(env.attached(self._agent))
            self._start(agent, session)
            try:
                while True:
                    result = env.step(self._next_decision(session))
                    if result.done or result.handover:
                        session.results.put(StepResult(session.observation, True, result.refused))
                        return result
                    if not self._clock.is_spent:
                        session.results.put(result)
            finally:
                self._revoke(session)
                if not self._is_awaited:
                    self._agent.closer.wait()

    def _start(self, agent: AnyAgent, session: _Session) -> None:
        context = contextvars.copy_context()
        context.run(TALLY.set, self._clock.tally)
        context.run(EVENT_LOOP.set, self._event_loop)
        context.run(BY_THE_AGENT.set, True)
        self._thread = threading.Thread(
            target=context.run, args=(self._work, agent, session), name="agent", daemon=True
        )
        self._own_client = OwnClientWatch(self._thread, self._clock.tally)
        self._clock.start()  # building the agent is not part of its time
        self._thread.start()

    def _work(self, agent: AnyAgent, session: _Session) -> None:
        with suppress(AgentStopped), self._threads.owning(self._threads.working):
            try:
                _drive(agent, session)
            except BaseException as error:
                session.decisions.put(_Raised(error))
            finally:
                self._event_loop.stop_cancelling()
                self._agent.closer.close_here()
                self._event_loop.close()

    def _end_threads(self) -> None:
        if self._is_awaited:
            self._threads.adopt(self._agent.instance)
        self._threads.end(abandoned=self._is_awaited)

    def _next_decision(self, session: _Session) -> Decision:
        """Waits past the limit for a request under way: only its end tells whose time it was."""
        clock, now = self._clock, time.monotonic()
        self._is_awaited = True
        while not clock.is_up:
            with suppress(queue.Empty):
                answer = session.decisions.get(timeout=_SAMPLE_SECONDS)
                self._is_awaited = False
                self._own_client.end_step(time.monotonic())
                return _forfeit_for(answer.error) if isinstance(answer, _Raised) else answer
            self._env.catch_up()
            now = self._own_client.sample(now)
            # The agent may have caught the outage, and go on trying.
            if clock.is_overdue and (why := clock.tally.outage or self._own_client.outage(now)):
                raise ModelError(why)
        self._revoke(session)
        self._end_threads()  # at once, or they would slow the last step
        return Forfeit.out_of_time(clock.limit)

    def _revoke(self, session: _Session) -> None:
        session.results.put(None)
        self._event_loop.cancel()
        self._env.revoke([self._thread])


def _drive(agent: AnyAgent, session: _Session) -> None:
    """Calls the agent until the session is over."""
    # `step` comes first, since `run` is a common name for a method that means other things.
    if callable(step := getattr(agent, "step", None)):
        while not session.is_over:
            for decision in Decision.several(awaited(step(session.observation))):
                earlier = session.observation
                result = session.step(decision)
                if result.done or not result.observation.follows_as_planned(earlier):
                    break
    else:
        last = awaited(agent.run(session))  # type: ignore[union-attr]
        while not session.is_over:
            session.step(Finish() if last is None else last)


def _forfeit_for(error: BaseException) -> Forfeit:
    """The step of an agent that crashed. Raises what is not the agent's doing."""
    if isinstance(error, HarnessError) or not isinstance(error, CRASHES):
        raise error  # Ctrl-C and pytest's own outcomes go on as they are
    if isinstance(error, ExceptionGroup):  # from a task group
        for cause in causes(error):
            if isinstance(cause, HarnessError):
                raise cause
    if any(map(is_outage, causes(error))):
        raise ModelError(R_("The agent's server failed: {error}", error=describe_crash(error)))
    return Forfeit(Invalid(R_("the agent crashed: {error}", error=describe_crash(error))))
