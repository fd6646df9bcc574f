"""One request and its reply, within a deadline and a size, and to no other server."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

MAX_REPLY_BYTES = 8 * 1024 * 1024
_MOST_OF_AN_ERROR = 64 * 1024


@dataclass
class ErrorStatus(Exception):
    """The server answered with an error status."""

    status: int
    body: bytes
    retry_after: str = ""


class TooLong(Exception):
    """The reply is over `MAX_REPLY_BYTES`."""


def http_settings(url: str) -> dict[str, Any]:
    """The arguments of the httpx client, whether it is ours or an SDK's."""
    # A proxy named in the environment cannot reach this machine's loopback.
    local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    hooks = [_refuse_other_servers, _raise_for_an_error, _bound_the_body]
    return {"trust_env": not local, "follow_redirects": True, "event_hooks": {"response": hooks}}


def _refuse_other_servers(response: Any) -> None:
    """A redirect elsewhere would take the screenshots there, and a key in any header but one."""
    if response.has_redirect_location:
        here = response.request.url
        there = here.join(response.headers["location"])
        keeps_tls = there.scheme in (here.scheme, "https")
        if (there.host, there.port) != (here.host, here.port) or not keeps_tls:
            said = (
                f"it redirects to {there.scheme}://{there.netloc.decode()}, which is not followed"
            )
            raise ErrorStatus(response.status_code, said.encode())


def _raise_for_an_error(response: Any) -> None:
    """Raises for an error status before the library does, which would read a body of any length."""
    if response.status_code >= 400:
        body = b""
        for chunk in response.iter_bytes():
            if len(body := body + chunk) > _MOST_OF_AN_ERROR:
                break
        wait = response.headers.get("retry-after", "")
        raise ErrorStatus(response.status_code, body[:_MOST_OF_AN_ERROR], wait)


def _bound_the_body(response: Any) -> None:
    """Ends a body that is too long or too slow, whichever SDK reads it."""
    chunks = response.iter_bytes
    deadline = time.monotonic() + response.request.extensions["timeout"]["read"]

    def bounded(*arguments: Any, **keywords: Any) -> Iterator[bytes]:
        size = 0
        for chunk in chunks(*arguments, **keywords):
            if (size := size + len(chunk)) > MAX_REPLY_BYTES:
                raise TooLong
            if time.monotonic() > deadline:
                raise TimeoutError
            yield chunk

    response.iter_bytes = bounded


def exchange(fetch: Callable[[], bytes], seconds: float) -> bytes:
    """The body of the reply. Raises ErrorStatus, TooLong, TimeoutError or ConnectionError.

    The library's timeout is for each read, so headers that trickle would never meet it. The
    request runs in a thread, which is left behind at the deadline.
    """
    outcome: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()

    def ask() -> None:
        try:
            outcome.put(fetch())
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
        if isinstance(error, ErrorStatus | TooLong):
            raise error from None
    if "timeout" in type(result).__name__.lower():
        raise TimeoutError
    raise ConnectionError(str(result.__cause__ or result))
