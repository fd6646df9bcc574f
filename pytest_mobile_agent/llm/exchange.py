"""One request and its reply, within a deadline and a size."""

import queue
import threading
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

if TYPE_CHECKING:
    import openai

MAX_REPLY_BYTES = 8 * 1024 * 1024
_MOST_OF_AN_ERROR = 64 * 1024


@dataclass
class Answered(Exception):
    """With an error status."""

    status: int
    body: bytes
    retry_after: str


class TooLong(Exception):
    pass


@lru_cache(maxsize=16)
def connect(url: str, key: str) -> "openai.OpenAI":
    import openai  # half a second, which a run without a model need not pay

    # A proxy named in the environment cannot reach this machine's loopback.
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    http = openai.DefaultHttpxClient(trust_env=not local, event_hooks={"response": [_if_an_error]})
    return openai.OpenAI(base_url=url, api_key=key or "none", max_retries=0, http_client=http)


def _if_an_error(response: Any) -> None:
    """Before the library sees it, which would read a body of any length."""
    if response.status_code >= 400:
        body = b""
        for chunk in response.iter_bytes():
            if len(body := body + chunk) > _MOST_OF_AN_ERROR:
                break
        wait = response.headers.get("retry-after", "")
        raise Answered(response.status_code, body[:_MOST_OF_AN_ERROR], wait)


def exchange(server: "openai.OpenAI", seconds: float, **request: Any) -> bytes:
    """Raises Answered, TooLong, TimeoutError or ConnectionError.

    The library's timeout is for each read, so headers that trickle would never meet it. The
    request runs in a thread, which is left behind at the deadline.
    """
    outcome: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()

    def ask() -> None:
        try:
            outcome.put(_fetch(server, seconds, request))
        except Exception as error:
            outcome.put(error)

    threading.Thread(target=ask, name="model-request", daemon=True).start()
    try:
        result = outcome.get(timeout=seconds)
    except queue.Empty:
        raise TimeoutError from None
    if isinstance(result, bytes):
        return result
    for error in (result, result.__cause__):  # the library wraps some errors, and not others
        if isinstance(error, Answered | TooLong):
            raise error from None
    if "timeout" in type(result).__name__.lower():
        raise TimeoutError
    raise ConnectionError(str(result.__cause__ or result))


def _fetch(server: "openai.OpenAI", seconds: float, request: dict[str, Any]) -> bytes:
    deadline, body = time.monotonic() + seconds, bytearray()
    completions = server.chat.completions.with_streaming_response
    with completions.create(timeout=seconds, **request) as response:
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_REPLY_BYTES:
                raise TooLong
            if time.monotonic() > deadline:
                raise TimeoutError
    return bytes(body)
