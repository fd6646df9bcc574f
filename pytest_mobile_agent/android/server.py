"""An adb server, and connections to it."""

import socket
import time
from contextlib import closing
from dataclasses import dataclass

from ..adbwire import framing
from ..adbwire.framing import WireError
from ..errors import LinkError
from ..i18n import R_

_CONNECT_SECONDS = 5
_QUERY_SECONDS = 10

# What a conversation raises when it is refused or breaks off.
LINK_FAULTS = (WireError, OSError, EOFError, ValueError)


class Connection:
    """A connection with one deadline in all.

    adbutils' own has one for each read, sleeps as it closes, and starts a server if none answers.
    """

    def __init__(self, host: str, port: int, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self.socket = socket.create_connection((host, port), _CONNECT_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _time_the_next(self) -> None:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError("timed out")
        self.socket.settimeout(left)

    def allow(self, seconds: float) -> None:
        """Sets a new deadline, for a connection that stays open."""
        self._deadline = time.monotonic() + seconds

    def recv(self, size: int, /) -> bytes:
        self._time_the_next()
        return self.socket.recv(size)

    def sendall(self, data: bytes, /) -> None:
        self._time_the_next()
        self.socket.sendall(data)

    def request(self, service: str) -> None:
        """Asks for a service. Raises WireError, with the server's words, if that is refused."""
        self.sendall(framing.block(service))
        status = framing.read_exactly(self, 4)
        if status == b"FAIL":
            raise WireError(framing.read_block(self))
        if status != b"OKAY":
            raise WireError(f"{status!r} is not an adb server's answer")

    def close(self) -> None:
        self.socket.close()


@dataclass(frozen=True)
class Server:
    """An adb server's address, and the requests that need no phone."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    def connect(self, seconds: float) -> Connection:
        return Connection(self.host, self.port, seconds)

    def ask(self, request: str) -> str:
        try:
            with closing(self.connect(_QUERY_SECONDS)) as connection:
                connection.request(request)
                return framing.read_block(connection)
        except LINK_FAULTS as error:
            raise LinkError(self.explain(error)) from None

    def phones(self) -> dict[str, str]:
        """Each serial with its state, including those that cannot be used."""
        rows = (line.split("\t", 1) for line in self.ask("host:devices").splitlines())
        return {row[0]: row[1] for row in rows if len(row) == 2}

    def explain(self, error: BaseException) -> str:
        if isinstance(error, ConnectionRefusedError):
            return R_(
                "no adb server answers at {address}. Start it with `adb start-server`", address=self
            )
        return (str(error).splitlines() or [type(error).__name__])[0]
