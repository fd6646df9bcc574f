"""A link that drops: before a command runs, after it has run, or in the middle of its reply."""

import random

from ...adbwire.device import Service
from ...adbwire.framing import Stream


class _CutShort:
    def __init__(self, stream: Stream, allowance: int) -> None:
        self._stream, self._allowance = stream, allowance

    def recv(self, size: int, /) -> bytes:
        return self._stream.recv(size)

    def sendall(self, data: bytes, /) -> None:
        self._stream.sendall(data[: self._allowance])
        if len(data) > self._allowance:
            raise ConnectionResetError
        self._allowance -= len(data)


def now_and_then_cut(service: Service, rate: float, chance: random.Random) -> Service:
    if chance.random() >= rate:
        return service
    allowance = chance.choice([None, 0, 3, 40, 5000])
    if allowance is None:
        return lambda _: None
    return lambda stream: service(_CutShort(stream, allowance))
