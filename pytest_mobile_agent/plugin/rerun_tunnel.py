"""Lets pytest-rerunfailures start on other machines.

Wherever it is installed, its workers connect to a port of the controller's at 127.0.0.1. So a
worker on another machine is given a port of its own, which leads there through the gateway.
"""

import socket
import threading
from contextlib import suppress
from typing import Any

import pytest

_PORT = "sock_port"


def offer_tunnel(node: Any) -> Any:
    """The channel to give to the worker, if one is needed."""
    if _PORT not in node.workerinput:
        return None
    channel = node.gateway.newchannel()
    server = socket.create_connection(("127.0.0.1", node.workerinput[_PORT]))
    threading.Thread(target=_join, args=(server, channel), daemon=True).start()
    return channel


def take_tunnel(config: pytest.Config) -> None:
    given = getattr(config, "workerinput", {})
    if (channel := given.get("mobile", {}).get("tunnel")) is None:
        return
    listener = socket.create_server(("127.0.0.1", 0))
    given[_PORT] = listener.getsockname()[1]

    def accept() -> None:
        with listener:
            client = listener.accept()[0]
        _join(client, channel)

    threading.Thread(target=accept, daemon=True).start()


def _join(connection: socket.socket, channel: Any) -> None:
    def receive(data: bytes | None) -> None:
        with suppress(OSError):
            if data is None:
                connection.shutdown(socket.SHUT_RDWR)
            else:
                connection.sendall(data)

    with connection, suppress(OSError):
        channel.setcallback(receive, endmarker=None)
        while data := connection.recv(4096):
            channel.send(data)
