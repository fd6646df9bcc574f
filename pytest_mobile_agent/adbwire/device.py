"""What stands behind an ADB endpoint, and the services through which a client reaches it."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from . import framing
from .framing import Packet, Stream
from .sync import Files, serve_sync

FEATURES = "shell_v2,cmd,fixed_push_mkdir"  # only what is implemented: clients choose by this list

_PACKET_SIZE = 256 * 1024

Service = Callable[[Stream], None]
Sink = Callable[[bytes], object]
Shell = Callable[[str, Sink, Sink], int]  # command, stdout, stderr; returns the exit status


class Device(Protocol):
    serial: str
    model: str

    def service(self, request: str) -> Service | None:
        """What serves the request once it is accepted, or None to refuse it."""


def usual_service(request: str, shell: Shell, files: Files) -> Service | None:
    """shell (v1 and v2), exec and sync."""
    name, _, command = request.partition(":")
    kind, *options = name.split(",")
    if kind == "sync":
        return partial(serve_sync, files)
    if kind in ("shell", "exec"):
        return partial(_shell_v2 if "v2" in options else _shell_v1, shell, command)
    return None


def _shell_v1(shell: Shell, command: str, stream: Stream) -> None:
    shell(command, stream.sendall, stream.sendall)


def _shell_v2(shell: Shell, command: str, stream: Stream) -> None:
    def send(kind: Packet, data: bytes) -> None:
        for start in range(0, len(data), _PACKET_SIZE):
            stream.sendall(framing.packet(kind, data[start : start + _PACKET_SIZE]))

    status = shell(command, partial(send, Packet.STDOUT), partial(send, Packet.STDERR))
    send(Packet.EXIT, bytes([status % 256]))
