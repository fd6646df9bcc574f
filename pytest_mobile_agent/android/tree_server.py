"""uiautomator2's server on the phone, which gives the UI tree without starting a JVM each time.

Only its jar is used. Their client would leave that on the phone, and reach it past our deadlines.
It takes a port and no address, listens on every interface, and has no password. Whoever reaches it
can read the screen and tap, so `TreeReader` does not start it unasked on somebody's own phone.
"""

import importlib.util
import json
import secrets
import time
from contextlib import suppress
from functools import cache
from http.client import HTTPException, HTTPResponse
from pathlib import Path

from ..errors import LinkError, PhoneError
from .link import SCRATCH
from .replies import MAX_REPLY
from .server import LINK_FAULTS, Connection
from .system import System

_FOLDER = f"{SCRATCH}/u2"
_ITS_OWN_FOLDER = "/data/local/tmp/u2"
_MAIN = "com.wetest.uia2.Main"
_READY = b"http server listening"
_START_SECONDS = 15
_CALL_SECONDS = 10
_MOST_LOOKS = 100
_DEEPEST = 300  # its default of 50 cuts web pages short


class ServerFailed(PhoneError):
    """The server did not start, or did not answer."""


@cache
def jar() -> Path | None:
    """The server's file, if the package uiautomator2 is installed. That is not imported."""
    package = importlib.util.find_spec("uiautomator2")
    path = Path(package.origin).parent / "assets" / "u2.jar" if package and package.origin else None
    return path if path and path.is_file() else None


class TreeServer:
    """One run of the server. It also ends with its connection, so a killed run leaves none."""

    def __init__(self, system: System) -> None:
        self._system, self._link = system, system.link
        self._port = 20_000 + secrets.randbelow(10_000)  # not 9008, where a client would adopt it
        self._process: Connection | None = None
        self._has_files = False

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self, jar: Path) -> None:
        if not self._has_files:
            self._has_files = True
            self._link.push(f"{_FOLDER}/u2.jar", jar.read_bytes())
        command = f"CLASSPATH={_FOLDER}/u2.jar app_process / {_MAIN} -p {self._port}"
        self._process = self._link.open(f"shell:{command}", _START_SECONDS)
        said = b""
        with suppress(*LINK_FAULTS):
            while _READY not in said and (more := self._process.recv(4096)):
                said += more
        if _READY not in said:
            self.stop()
            raise ServerFailed(said.decode(errors="replace")[-300:])

    def hierarchy(self) -> str:
        """The active window alone, as `uiautomator dump` gives it."""
        call = {"jsonrpc": "2.0", "id": 1, "method": "dumpWindowHierarchy"}
        body = json.dumps(call | {"params": [False, _DEEPEST, True]})
        head = f"POST /jsonrpc/0 HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
        request = f"{head}Content-Type: application/json\r\nConnection: close\r\n\r\n{body}"
        try:
            connection = self._link.open(f"tcp:{self._port}", _CALL_SECONDS)
            try:
                connection.sendall(request.encode())
                with HTTPResponse(connection.socket) as response:
                    response.begin()
                    reply = json.loads(response.read(MAX_REPLY))
            finally:
                connection.close()
        except (*LINK_FAULTS, HTTPException, LinkError) as error:
            raise ServerFailed(str(error)) from None
        if not isinstance(reply, dict) or not isinstance(reply.get("result"), str):
            raise ServerFailed(str(reply)[:300])
        return str(reply["result"])

    def stop(self) -> None:
        """Returns once it has gone, so that another program can connect to UiAutomation."""
        process, self._process = self._process, None
        if process is None:
            return
        process.close()  # adbd hangs up on it
        with suppress(LinkError):  # once nothing listens any more
            for _ in range(_MOST_LOOKS):
                self._link.open(f"tcp:{self._port}", _CALL_SECONDS).close()
                time.sleep(0.05)

    def remove(self) -> None:
        self.stop()
        has_files, self._has_files = self._has_files, False
        if has_files and self._link.answers():
            line = f"rm -rf {_FOLDER}; rmdir {_ITS_OWN_FOLDER}"  # which is empty unless in use
            self._system.run(line, repeatable=True)
