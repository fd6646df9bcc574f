"""Telling a failing model server from a failing agent, also where the agent has its own client."""

import ast
import asyncio
import linecache
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from functools import lru_cache
from types import FrameType
from typing import Any

from ..i18n import R_
from ..llm.calls import Span, Tally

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
_HTTP_LIBRARIES = ("http", "urllib", "urllib3", "requests", "httpx", "httpx2", "aiohttp")
# Where libraries pause before they try again, as package and function.
_PAUSES = {("openai", "_sleep_for_retry"), ("anthropic", "_sleep_for_retry"), ("urllib3", "sleep")}
LONGEST_OUTAGE_SECONDS = 180.0  # as `timeout_s` is by default


def causes(error: object, depth: int = 20) -> Iterator[BaseException]:
    """The error and what led to it. urllib keeps that in `reason`, and a task group in a list."""
    if depth and isinstance(error, BaseException):
        yield error
        if isinstance(error, BaseExceptionGroup):
            for part in error.exceptions:
                yield from causes(part, depth // 2)
        context = None if error.__suppress_context__ else error.__context__
        yield from causes(error.__cause__ or context or getattr(error, "reason", None), depth - 1)


def is_outage(error: BaseException) -> bool:
    kinds = ((kind.__module__.partition(".")[0], kind.__name__) for kind in type(error).__mro__)
    named = any(name in _OUTAGES.get(package, ()) for package, name in kinds)
    return named or any(map(_failing_status, (getattr(error, "response", None), error)))


def _failing_status(response: object) -> int | None:
    status = getattr(response, "status_code", getattr(response, "status", 0))
    failing = isinstance(status, int) and (status >= 500 or status in (401, 403, 429))
    return status if failing else None


class OwnClientWatch:
    """Finds the time that an agent loses in an HTTP client of its own, by sampling its stack.

    Such a client tells us nothing until it gives up, which may be long after the time limit.
    """

    def __init__(self, thread: threading.Thread, tally: Tally) -> None:
        self._thread, self._tally = thread, tally
        self._request: tuple[FrameType, Span] | None = None  # the one under way
        self._failing_since: float | None = None
        self._failure: str | None = None

    def sample(self, earlier: float) -> float:
        """Looks at where the agent is, and gives the time. `earlier` is the last sample's."""
        frames = _thread_frames(self._thread)
        frames += [frame for task in _tasks(frames) for frame in _task_frames(task)]
        failure = next(filter(None, map(_failure_in, reversed(frames))), None)
        request = next((each for each in frames if _package(each) in _HTTP_LIBRARIES), None)
        pausing = any((_package(each), each.f_code.co_name) in _PAUSES for each in frames)
        now = time.monotonic()  # only here: looking can take long, and a pause goes on meanwhile
        if pausing or (failure and not request):
            self._end_request(now, failed=True)
            self._tally.spans.append(Span(earlier, now))
            self._failing_since, self._failure = self._failing_since or earlier, failure
        elif not (self._request and self._request[0] is request):
            self._end_request(now, failed=False)
            if request:
                self._request = request, Span(earlier)
                self._tally.spans.append(self._request[1])
        return now

    def outage(self, now: float) -> str | None:
        """Why the server is to be given up on, if it has failed or been silent for long."""
        if self._failing_since and now - self._failing_since > LONGEST_OUTAGE_SECONDS:
            return R_(
                "The agent's server keeps failing: {error}.", error=self._failure or "no answer"
            )
        if self._request and now - self._request[1].start > LONGEST_OUTAGE_SECONDS:
            return R_(
                "The agent's server gave no reply within {seconds} s.",
                seconds=f"{LONGEST_OUTAGE_SECONDS:g}",
            )
        return None

    def end_step(self, now: float) -> None:
        self._end_request(now, failed=False)
        self._failing_since = None

    def _end_request(self, now: float, *, failed: bool) -> None:
        if self._request:
            span, self._request = self._request[1], None
            span.end = now if failed else span.start


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _failure_in(frame: FrameType) -> str | None:
    """The failure that a function holds, unless it also holds a response that worked."""
    if _package(frame) == __name__.partition(".")[0]:
        return None  # our own client keeps its own account
    found = None
    for value in list(frame.f_locals.values()):
        kind = type(value)
        if issubclass(kind, BaseException):
            if is_outage(value) and _is_retrying(frame, value):
                found = f"{kind.__name__}: {value}"[:300]
        elif str(kind.__module__).partition(".")[0] in _HTTP_LIBRARIES:
            if not kind.__name__.endswith("Response"):
                continue
            if not (status := _failing_status(value)):
                return None
            found = f"it answered {status}"
    return found


def _is_retrying(frame: FrameType, error: BaseException) -> bool:
    """Whether the function is still in the loop, or the `except`, in which it met the error.

    A variable may hold an error long after a retry has worked.
    """
    met = (line for each, line in traceback.walk_tb(error.__traceback__) if each is frame)
    line, file = next(met, None), frame.f_code.co_filename
    return line is not None and frame.f_lineno in _retry_lines(file, line)


@lru_cache(maxsize=64)
def _retry_lines(file: str, line: int) -> frozenset[int]:
    """The lines of the innermost loop around this one, and of the handlers of its `try`s."""
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):  # the file has been edited meanwhile
        return frozenset()

    def lines(node: Any) -> range:
        return range(node.lineno, node.end_lineno + 1)

    around = [n for n in ast.walk(tree) if isinstance(n, ast.stmt) and line in lines(n)]
    loops = [n for n in around if isinstance(n, ast.For | ast.AsyncFor | ast.While)]
    handlers = [each for n in around if isinstance(n, ast.Try) for each in n.handlers]
    return frozenset(number for node in (*loops[-1:], *handlers) for number in lines(node))


def _tasks(frames: list[FrameType]) -> "list[asyncio.Task[Any]]":
    """The tasks of the event loop that these frames are running, if they are running one."""
    for frame in frames:
        if _package(frame) == "asyncio" and frame.f_code.co_name == "run_forever":
            return sorted(asyncio.all_tasks(frame.f_locals["self"]), key=id)
    return []


def _thread_frames(thread: threading.Thread) -> list[FrameType]:
    """From the outermost in."""
    frames, frame = [], sys._current_frames().get(thread.ident or 0)
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def _task_frames(task: "asyncio.Task[Any]") -> Iterator[FrameType]:
    waiting: Any = task.get_coro()
    while frame := getattr(waiting, "cr_frame", None):
        yield frame
        waiting = waiting.cr_await
