"""Runs the agent's own code: under a time limit, and with its faults told from its server's."""

import asyncio
import contextvars
import queue
import threading
import time
from collections.abc import Iterator

from .. import actions
from ..agents.base import Agent, Decision, Observation
from ..errors import HarnessError, ModelError
from ..llm.calls import TALLY, Tally
from ..specs.functions import describe_crash

# How the usual HTTP and model libraries say that a server is down or cut us off, by package.
_OUTAGES = {
    "builtins": {"ConnectionError", "TimeoutError"},
    "socket": {"gaierror"},
    "http": {"IncompleteRead"},
    "aiohttp": {"ClientConnectionError"},
    "requests": {"ConnectionError", "Timeout", "ChunkedEncodingError"},
    **{name: {"TransportError"} for name in ("httpx", "httpx2")},
    **{name: {"APIConnectionError", "NotFoundError"} for name in ("openai", "anthropic")},
}


class OutOfTime(Exception):
    pass


class Crashed(Exception):
    pass


class Thinker:
    """The agent gets a thread, because nothing else can be walked away from when it hangs."""

    def __init__(self, agent: Agent, seconds: float) -> None:
        self._agent, self.seconds_left = agent, seconds
        self._questions: queue.SimpleQueue[Observation | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[object] = queue.SimpleQueue()
        context = contextvars.copy_context()
        self._tally = Tally()
        context.run(TALLY.set, self._tally)
        self.thread = threading.Thread(
            target=context.run, args=(self._work,), name="agent", daemon=True
        )
        self.thread.start()

    def _work(self) -> None:
        while (seen := self._questions.get()) is not None:
            try:
                self._answers.put(self._agent.step(seen))
            except BaseException as error:
                self._answers.put(error)
            del seen  # a screenshot is 10 MB

    def calls_behind(self, decision: Decision) -> int:
        """How many model calls it took. Ask once for each decision."""
        counted = self._tally.take()
        if decision.model_calls is not None:
            return int(decision.model_calls)
        own = decision.prompt_tokens or decision.completion_tokens
        return counted or bool(own) + any(decision.scheduler_tokens)

    def stop(self) -> None:
        self._questions.put(None)

    def decide(self, seen: Observation) -> Decision:
        if self.seconds_left <= 0:
            raise OutOfTime
        started = time.monotonic()
        self._questions.put(seen)
        try:
            answer = self._answers.get(timeout=self.seconds_left)
        except queue.Empty:
            self.seconds_left = 0
            raise OutOfTime from None
        self.seconds_left -= time.monotonic() - started
        if isinstance(answer, BaseException):
            raise _blame(answer)
        decision = answer if isinstance(answer, Decision) else Decision(answer)  # type: ignore[arg-type]
        if type(decision.action) not in actions.BY_TYPE.values():
            return Decision(
                actions.Invalid(f"the agent returned {decision.action!r:.200}, not an action")
            )
        return decision


def _blame(error: BaseException) -> BaseException:
    crashes = (Exception, SystemExit, asyncio.CancelledError)
    if isinstance(error, HarnessError) or not isinstance(error, crashes):
        return error  # Ctrl-C and pytest's own outcomes go on as they are
    if any(map(_is_outage, _chain(error))):
        return ModelError(f"The agent's server failed: {describe_crash(error)}")
    return Crashed(describe_crash(error))


def _chain(error: object) -> Iterator[BaseException]:
    """The error and what led to it. urllib keeps that in `reason`."""
    for _ in range(20):
        if not isinstance(error, BaseException):
            return
        yield error
        context = None if error.__suppress_context__ else error.__context__
        error = error.__cause__ or context or getattr(error, "reason", None)


def _is_outage(error: BaseException) -> bool:
    status = getattr(getattr(error, "response", error), "status_code", getattr(error, "status", 0))
    unwell = isinstance(status, int) and (status >= 500 or status in (401, 403, 429))
    kinds = ((kind.__module__.partition(".")[0], kind.__name__) for kind in type(error).__mro__)
    return unwell or any(name in _OUTAGES.get(package, ()) for package, name in kinds)
