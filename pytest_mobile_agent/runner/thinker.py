"""Runs the agent's own code: under a time limit, and with its faults told from its server's."""

import contextvars
import queue
import threading
import time

from .. import actions
from ..agents.base import Agent, Decision, Observation
from ..errors import HarnessError, ModelError
from ..specs.functions import describe_crash

# How the usual HTTP and model libraries say that a server is down, busy, or will not let us in.
_OUTAGES = {
    "APIConnectionError",
    "AuthenticationError",
    "ConnectError",
    "ConnectTimeout",
    "ConnectionError",
    "InternalServerError",
    "NotFoundError",
    "PermissionDeniedError",
    "RateLimitError",
    "ReadTimeout",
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
    if isinstance(error, HarnessError) or not isinstance(error, Exception | SystemExit):
        return error  # Ctrl-C and pytest's own outcomes go on as they are
    causes: list[BaseException] = [error]
    while (cause := causes[-1].__cause__ or getattr(causes[-1], "reason", None)) not in (
        None,
        *causes,
    ):
        if not isinstance(cause, BaseException):
            break
        causes.append(cause)
    if any(map(_is_outage, causes)):
        return ModelError(f"The agent's server failed: {describe_crash(error)}")
    return Crashed(describe_crash(error))


def _is_outage(error: BaseException) -> bool:
    status = getattr(getattr(error, "response", error), "status_code", getattr(error, "status", 0))
    unwell = isinstance(status, int) and (status >= 500 or status in (401, 403, 429))
    return unwell or any(kind.__name__ in _OUTAGES for kind in type(error).__mro__)
