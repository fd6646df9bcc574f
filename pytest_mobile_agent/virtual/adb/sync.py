"""File transfer: version 1 of the sync protocol."""

import posixpath
import stat
import struct
from contextlib import suppress

from ...adbwire import framing
from ...adbwire.framing import Stream, WireError
from ..android import BOOT_TIME
from ..machine import Machine
from ..storage import CAPACITY, LINKS


def serve_sync(machine: Machine, stream: Stream) -> None:
    requests = {b"STAT": _stat, b"LIST": _list, b"RECV": _pull, b"SEND": _push}
    while True:
        name, size = framing.read_sync_header(stream)
        if name == b"QUIT":
            return
        if name not in requests or size > framing.SYNC_MAX_PATH:
            _fail(stream, "path too long" if name in requests else "unknown command")
            return
        requests[name](machine, stream, framing.read_exactly(stream, size).decode(errors="replace"))


def _fail(stream: Stream, message: str) -> None:
    stream.sendall(framing.sync_message(b"FAIL", message.encode()))


def _facts(machine: Machine, path: str) -> bytes:
    """Mode, size and time, as lstat gives them; zeros for what is missing or forbidden."""
    mode = size = 0
    with machine.using() as android, suppress(OSError):
        if path in LINKS:
            mode, size = stat.S_IFLNK | 0o644, len(LINKS[path])
        elif android.storage.is_folder(path, machine.adbd_is_root):
            mode, size = stat.S_IFDIR | 0o770, 4096
        else:
            mode, size = stat.S_IFREG | 0o660, len(android.storage.read(path, machine.adbd_is_root))
    return struct.pack("<III", mode, size, int(BOOT_TIME.timestamp()) if mode else 0)


def _stat(machine: Machine, stream: Stream, path: str) -> None:
    stream.sendall(b"STAT" + _facts(machine, path))


def _list(machine: Machine, stream: Stream, path: str) -> None:
    names = []
    with machine.using() as android, suppress(OSError):
        names = [".", "..", *android.storage.names_in(path, machine.adbd_is_root)]
    for name in names:
        facts = _facts(machine, posixpath.join(path, name))
        stream.sendall(b"DENT" + facts + struct.pack("<I", len(name.encode())) + name.encode())
    stream.sendall(b"DONE" + bytes(16))


def _pull(machine: Machine, stream: Stream, path: str) -> None:
    try:
        with machine.using() as android:
            data = android.storage.read(path, machine.adbd_is_root)
    except OSError as error:
        _fail(stream, f"open failed: {error.strerror}")
        return
    for start in range(0, len(data), framing.SYNC_CHUNK):
        stream.sendall(framing.sync_message(b"DATA", data[start : start + framing.SYNC_CHUNK]))
    stream.sendall(framing.sync_header(b"DONE", 0))


def _push(machine: Machine, stream: Stream, path_and_mode: str) -> None:
    path, data = path_and_mode.rpartition(",")[0], bytearray()
    while (header := framing.read_sync_header(stream))[0] != b"DONE":
        if header[0] != b"DATA" or header[1] > framing.SYNC_CHUNK:
            _fail(stream, "invalid data message")
            raise WireError("invalid data message")
        chunk = framing.read_exactly(stream, header[1])
        if len(data) <= CAPACITY:  # one chunk over is enough to be refused below
            data += chunk
    try:
        with machine.using() as android:
            android.storage.make_folders(posixpath.dirname(path), machine.adbd_is_root)
            android.storage.write(path, bytes(data), machine.adbd_is_root)
    except OSError as error:
        _fail(stream, f"couldn't create file: {error.strerror}")
        return
    stream.sendall(framing.sync_header(b"OKAY", 0))
