"""A loopback port with a thread for each connection."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from ..errors import ConfigError
from .framing import WireError

HOST = "127.0.0.1"


class Listener:
    def __init__(self, port: int, serve: Callable[[socket.socket], None]) -> None:
        try:
            self._socket = socket.create_server((HOST, port), backlog=64)
        except (OSError, OverflowError) as error:
            raise ConfigError(f"Cannot listen on port {port}: {error}") from None
        self.port: int = self._socket.getsockname()[1]
        self._serve = serve
        self._closing = False
        self._open: set[socket.socket] = set()
        self._acceptor = threading.Thread(target=self._accept, name="adb-endpoint", daemon=True)
        self._acceptor.start()

    def _accept(self) -> None:
        while not self._closing:
            with suppress(OSError):
                connection, _ = self._socket.accept()
                self._open.add(connection)
                threading.Thread(target=self._converse, args=(connection,), daemon=True).start()

    def _converse(self, connection: socket.socket) -> None:
        with connection, suppress(OSError, WireError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._serve(connection)
            # Closing with unread input would reset the connection, and lose the end of the reply.
            connection.shutdown(socket.SHUT_WR)
            connection.settimeout(5)
            while connection.recv(65536):
                pass
        self._open.discard(connection)

    def close(self) -> None:
        self._closing = True
        with suppress(OSError):  # the portable way to wake `accept`
            socket.create_connection((HOST, self.port), timeout=1).close()
        self._acceptor.join(2)
        self._socket.close()
        for connection in list(self._open):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
