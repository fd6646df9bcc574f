"""Passing bytes between a program and a socket on the phone that its profile allows."""

import socket
import threading
from contextlib import closing, suppress

from ...adbwire.framing import Stream
from ..server import Connection

_CHUNK = 65536


def relay(connection: Connection, program: Stream) -> None:
    """Lasts until either side hangs up."""
    phone = connection.socket
    phone.settimeout(None)

    def send_on() -> None:
        with suppress(OSError):
            while data := program.recv(_CHUNK):
                phone.sendall(data)
        with suppress(OSError):
            phone.shutdown(socket.SHUT_RDWR)

    threading.Thread(target=send_on, daemon=True).start()
    with closing(connection):
        while data := phone.recv(_CHUNK):
            program.sendall(data)
