"""A worker's line to the controller: requests and answers on a channel of xdist's own gateway."""

import itertools
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pytest

from ..errors import HarnessError, RecordError
from ..record.files import RecordLost
from ..report.text import printable

_LINE = pytest.StashKey["Line"]()
_END = "the end"


def gateways(config: pytest.Config) -> list[Any]:
    """A spec for each worker that this process starts."""
    if config.getoption("dist", "no") == "no" or not config.getoption("tx", None):
        return []
    from execnet import XSpec
    from xdist.workermanage import parse_tx_spec_config

    return [XSpec(each) for each in parse_tx_spec_config(config)]


def is_far(spec: Any) -> bool:
    """Whether the worker may be on another machine."""
    return not spec.popen or bool(spec.via)


def line_of(config: pytest.Config) -> "Line | None":
    channel = getattr(config, "workerinput", {}).get("mobile", {}).get("line")
    if channel is not None and _LINE not in config.stash:
        config.stash[_LINE] = Line(channel)
    return config.stash.get(_LINE, None)


class Line:
    def __init__(self, channel: Any) -> None:
        self._channel, self._numbers, self._turn = channel, itertools.count(), threading.Lock()
        _one_sender_at_a_time(channel.gateway)

    def __call__(self, request: str, *arguments: Any) -> Any:
        with self._turn:
            number, answered = next(self._numbers), None
            try:
                self._channel.send((number, request, arguments))
                while answered != number:  # a timeout may have left an earlier answer unread
                    answered, trouble, final, answer = self._channel.receive()
            except (OSError, EOFError):
                raise RecordLost("The controller is gone, so nothing can be recorded.") from None
        if trouble:
            raise (RecordLost if final else RecordError)(trouble)
        return answer


def serve(gateway: Any, answer: Callable[..., Any], hang_up: Callable[[], object]) -> Any:
    """The channel to give to the worker. Both functions are called in the gateway's thread."""
    channel = gateway.newchannel()
    _one_sender_at_a_time(gateway)

    def receive(message: Any) -> None:
        if message == _END:
            hang_up()
            return
        number, request, arguments = message
        reply: tuple[str, bool, Any]
        try:
            reply = ("", False, answer(request, *arguments))
        except (HarnessError, OSError) as error:
            reply = (printable(str(error)), isinstance(error, RecordLost), None)
        with suppress(OSError):  # xdist reports the worker's death
            channel.send((number, *reply))

    channel.setcallback(receive, endmarker=_END)
    return channel


def _one_sender_at_a_time(gateway: Any) -> None:
    """On a socket, execnet lets one thread's message land in the middle of another's long one."""
    send, turn = gateway._send, threading.RLock()

    def in_turn(*arguments: Any, **keywords: Any) -> None:
        with turn:
            send(*arguments, **keywords)

    gateway._send = in_turn
