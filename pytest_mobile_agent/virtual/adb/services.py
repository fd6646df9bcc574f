"""What adbd offers: shell (v1 and v2), exec and sync."""

import traceback
from functools import partial

from ...adbwire import framing
from ...adbwire.framing import Packet, Stream
from ..machine import Machine
from ..shell.interpreter import Shell, Sink, Streams, TooMuch
from .flaky import Service, now_and_then_cut
from .sync import serve_sync

FEATURES = "shell_v2,cmd,fixed_push_mkdir"  # only what is implemented: clients choose by this list

_PACKET_SIZE = 256 * 1024


def device_service(machine: Machine, request: str) -> Service | None:
    """What serves the request once it is accepted, or None if adbd would refuse it."""
    service = _service(machine, request)
    return service and now_and_then_cut(service, machine.profile.drop_rate, machine.chance)


def _service(machine: Machine, request: str) -> Service | None:
    name, _, command = request.partition(":")
    kind, *options = name.split(",")
    if kind == "sync":
        return partial(serve_sync, machine)
    if kind in ("shell", "exec"):
        return partial(_shell_v2 if "v2" in options else _shell_v1, machine, command)
    if kind == "root":
        refusal = b"adbd cannot run as root in production builds\n"
        reply = b"adbd is already running as root\n" if machine.adbd_is_root else refusal
        return lambda stream: stream.sendall(reply)
    return None


def _shell_v1(machine: Machine, command: str, stream: Stream) -> None:
    _run(machine, command, stream.sendall, stream.sendall)


def _shell_v2(machine: Machine, command: str, stream: Stream) -> None:
    def send(kind: Packet, data: bytes) -> None:
        for start in range(0, len(data), _PACKET_SIZE):
            stream.sendall(framing.packet(kind, data[start : start + _PACKET_SIZE]))

    status = _run(machine, command, partial(send, Packet.STDOUT), partial(send, Packet.STDERR))
    send(Packet.EXIT, bytes([status % 256]))


def _run(machine: Machine, command: str, stdout: Sink, stderr: Sink) -> int:
    if not command.strip():
        stderr(b"The virtual phone has no interactive shell. Give a command: adb shell COMMAND\n")
        return 1
    try:
        return Shell(machine, machine.adbd_is_root).run(command, Streams(stdout, stderr))
    except ConnectionError:
        raise
    except (TooMuch, RecursionError):
        stderr(b"Killed\n")
        return 137
    except Exception:
        # A bug in an app must surface as a failed command, not pass for a tap that did nothing.
        stderr(f"The virtual phone crashed:\n{traceback.format_exc()}".encode(errors="replace"))
        return 139
