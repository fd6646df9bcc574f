"""Commands and files to and from one phone, with deadlines and a bounded wait for a lost link."""

import math
import re
import secrets
import shlex
import stat
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakSet

from ..adbwire import framing
from ..adbwire.framing import Packet, WireError
from ..device import Command, InProcessShell, ShellResult
from ..errors import LinkError, PhoneError
from ..i18n import R_
from . import open_shell
from .open_shell import OpenShell
from .replies import ReplyStreams, append
from .server import LINK_FAULTS, Connection, Server

SCRATCH = "/data/local/tmp/pma"

# True while the agent's own code runs, since it may hold the very link that we use.
BY_THE_AGENT = ContextVar("BY_THE_AGENT", default=False)

T = TypeVar("T")

_LEADING_LINKER_NOISE = re.compile(rb"\A(?:WARNING: linker:.*\n?)+")
_STATUS_MARK = "pma-exit-status:"
_MOST_SHELL_FAULTS = 3


@dataclass
class Request:
    """A request that we sent, with its times by `time.monotonic`."""

    service: str
    started: float
    ended: float = math.inf


def command_line(command: Command) -> str:
    """The command as a line: text as it is, and the words of a list quoted."""
    return command if isinstance(command, str) else shlex.join(command)


class Link:
    """The connection to one phone, through an adb server."""

    def __init__(
        self, server: Server, serial: str, *, timeout_s: float = 60, reconnect_s: float = 30
    ) -> None:
        self.server, self.serial = server, serial
        self._timeout_s, self._reconnect_s = timeout_s, reconnect_s
        self._has_shell_v2: bool | None = None
        self.banned: WeakSet[threading.Thread] = WeakSet()  # agents that ran out of time
        self.requests: list[Request] | None = None  # noted here while it is a list
        self.changed_at = -math.inf  # when the latest command that may change anything ended
        self.around_command: Callable[[str], AbstractContextManager[object]] = nullcontext
        self._idle_shells: list[OpenShell] | None = None  # a list while shells are kept open
        self._shell_faults = 0
        self.in_process: InProcessShell | None = None

    @property
    def over_network(self) -> bool:
        return ":" in self.serial or "._tcp" in self.serial

    def answers(self) -> bool:
        """Whether the phone is there now. It is not waited for."""
        probe = Link(self.server, self.serial, timeout_s=min(self._timeout_s, 10), reconnect_s=0.5)
        try:
            return probe.shell("echo here", repeatable=True).stdout.strip() == "here"
        except LinkError:
            return False

    def shell(
        self, command: Command, *, repeatable: bool = False, takes_frame: bool = False
    ) -> ShellResult:
        """Runs a command. Once it may have arrived, it is sent again only if `repeatable`."""
        line = command_line(command)
        if "\0" in line:  # adbd would run only what comes before it
            raise PhoneError("A command cannot hold a NUL character.")
        if self._has_shell_v2 is None:
            request = f"host-serial:{self.serial}:features"
            features = self._patiently(lambda: self.server.ask(request), repeatable=True)
            self._has_shell_v2 = "shell_v2" in features.split(",")
        if self._has_shell_v2:
            service = f"shell,v2,raw:{line}"
            talk = _read_packets
        else:
            service = f"shell:sh -c {shlex.quote(line)} </dev/null; echo {_STATUS_MARK}$?"
            talk = _read_until_mark
        if len(service.encode(errors="replace")) > framing.MAX_REQUEST:
            raise PhoneError(f"A command of {len(line)} characters is too long for ADB.")
        try:
            with self.around_command(line):
                # An agent's thread may be stopped anywhere, so it stays out of the phone's code.
                if self.in_process and not self.is_the_agents:
                    return self._run_here(self.in_process, service, line, takes_frame)
                return self._call(service, talk, repeatable)
        finally:
            if not repeatable:
                self.changed_at = time.monotonic()

    def _run_here(
        self, shell: InProcessShell, service: str, line: str, takes_frame: bool
    ) -> ShellResult:
        request = self._note(service)
        try:
            return shell.run(line, self._timeout_s, takes_frame=takes_frame)
        except OSError as error:
            why = self.server.explain(error).rstrip(".")
            raise LinkError(
                R_("Lost {serial}: {problem}.", serial=self.serial, problem=why), delivered=True
            ) from None
        finally:
            request.ended = time.monotonic()

    def read(self, command: Command, *, takes_frame: bool = False) -> ShellResult:
        """Runs a command that changes nothing, in an open shell while any are kept.

        Inputs never go that way: only a connection of their own tells whether they may have landed.
        """
        line, idle = command_line(command), self._idle_shells
        fits = len(line.encode(errors="replace")) <= open_shell.LONGEST_LINE and "\0" not in line
        works = self._has_shell_v2 and self._shell_faults < _MOST_SHELL_FAULTS
        if idle is not None and fits and works and not self.is_the_agents:
            try:
                with self.around_command(line):
                    result = self._in_an_open_shell(line, idle)
            except (LinkError, *LINK_FAULTS):
                self._shell_faults += 1  # the usual way waits for the link, and says what is wrong
            else:
                self._shell_faults = 0
                return result
        return self.shell(line, repeatable=True, takes_frame=takes_frame)

    def _in_an_open_shell(self, line: str, idle: list[OpenShell]) -> ShellResult:
        try:
            shell = idle.pop()
        except IndexError:
            shell = OpenShell(self.open(open_shell.SERVICE, self._timeout_s))
        try:
            result = shell.run(line, self._timeout_s, self._note_stdin)
        except BaseException:
            shell.close()
            raise
        idle.append(shell)
        if idle is not self._idle_shells:  # they were closed meanwhile
            shell.close()
        return result

    def _note_stdin(self, script: str) -> None:
        request = self._note(f"stdin:{script}")
        request.ended = request.started

    @contextmanager
    def keeping_shells_open(self) -> Iterator[None]:
        self._idle_shells = idle = list[OpenShell]()
        self._shell_faults = 0
        try:
            yield
        finally:
            self._idle_shells = None
            for shell in idle:
                shell.close()

    @property
    def is_the_agents(self) -> bool:
        """Whether the caller is an agent, whose commands must each show in the phone's log."""
        return BY_THE_AGENT.get() or threading.current_thread() in self.banned

    def open(self, service: str, seconds: float) -> Connection:
        """A connection to a service, which the caller closes. A lost link is not waited for."""
        self._refuse_if_banned()
        request, connection = self._note(service), None
        try:
            connection = self.server.connect(seconds)
            connection.request(f"host:transport:{self.serial}")
            connection.request(service)
        except LINK_FAULTS as error:
            if connection:
                connection.close()
            raise LinkError(self.server.explain(error)) from None
        finally:
            request.ended = time.monotonic()
        return connection

    def shell_once(self, command: Command) -> ShellResult:
        """Runs the command exactly once even if the link drops, or says that it cannot tell.

        Whoever makes the claim folder runs the command, and leaves its reply there. A copy that
        was still on its way when we sent another finds the folder taken. The result has stderr
        mixed into its output.
        """
        claim = f"{SCRATCH}/once-{secrets.token_hex(6)}"
        line = command_line(command)
        guarded = (
            "trap '' HUP; "  # adbd hangs up on a command whose link has gone
            f"if mkdir -p {SCRATCH} && mkdir {claim}; then "
            # Through a pipe: SELinux may not let Android's services write to a file of ours.
            f"o=$(sh -c {shlex.quote(line)} 2>&1); s={_STATUS_MARK}$?; "
            f'echo -E "$o$s" 2>/dev/null >{claim}/reply; echo -E "$o$s"; fi'
        )
        for _ in range(5):
            try:
                if result := _unmarked(self.shell(guarded).output):
                    return result
            except LinkError as error:
                if not error.delivered:
                    raise
            if result := self._outcome(claim, line):
                return result
        raise LinkError(f"{self.serial} would not take `{line[:80]}`: is {SCRATCH} writable?")

    def _outcome(self, claim: str, line: str) -> ShellResult | None:
        """The reply left under a claim, or None if the command never started."""
        deadline = time.monotonic() + self._reconnect_s
        probe = f"if [ -d {claim} ]; then cat {claim}/reply; else echo unsent; fi"
        unknown = R_(
            "{serial} lost its link during `{command}`, which may have landed.",
            serial=self.serial,
            command=line[:80],
        )
        while True:
            try:
                found = self.shell(probe, repeatable=True).output
            except LinkError as error:
                raise LinkError(
                    R_("{subject} {text}", subject=unknown, text=error), delivered=True
                ) from None
            if (result := _unmarked(found)) or found.strip() == b"unsent":
                return result
            if time.monotonic() > deadline:
                raise LinkError(
                    R_("{problem} It was not repeated.", problem=unknown), delivered=True
                )
            time.sleep(0.2)

    def pull(self, path: str) -> bytes:
        def talk(connection: Connection) -> bytes:
            connection.sendall(framing.sync_message(b"RECV", path.encode()))
            data = bytearray()
            while (header := framing.read_sync_header(connection))[0] != b"DONE":
                _raise_if_failed(connection, header, f"read {path}", b"DATA")
                append(data, framing.read_exactly(connection, header[1]))
            return bytes(data)

        return self._call("sync:", talk, repeatable=True)

    def push(self, path: str, data: bytes) -> None:
        def talk(connection: Connection) -> None:
            self._note(f"sync:SEND {path}")
            target = f"{path},{stat.S_IFREG | 0o644}"
            connection.sendall(framing.sync_message(b"SEND", target.encode()))
            for start in range(0, len(data), framing.SYNC_CHUNK):
                chunk = data[start : start + framing.SYNC_CHUNK]
                connection.sendall(framing.sync_message(b"DATA", chunk))
            connection.sendall(framing.sync_header(b"DONE", int(time.time())))
            reply = framing.read_sync_header(connection)
            _raise_if_failed(connection, reply, f"write {path}", b"OKAY")

        self._call("sync:", talk, repeatable=True)

    def _refuse_if_banned(self) -> None:
        if threading.current_thread() in self.banned:
            raise PhoneError("This episode is over, and the phone is no longer the agent's.")

    def _note(self, service: str) -> Request:
        request = Request(service, time.monotonic())
        if self.requests is not None and not BY_THE_AGENT.get():
            self.requests.append(request)
        return request

    def _call(self, service: str, talk: Callable[[Connection], T], repeatable: bool) -> T:
        def attempt() -> T:
            self._refuse_if_banned()
            delivered = False
            request = self._note(service)
            try:
                with closing(self.server.connect(self._timeout_s)) as connection:
                    connection.request(f"host:transport:{self.serial}")
                    delivered = True
                    connection.request(service)
                    return talk(connection)
            except LINK_FAULTS as error:
                raise LinkError(self.server.explain(error), delivered=delivered) from None
            finally:
                request.ended = time.monotonic()

        return self._patiently(attempt, repeatable)

    def _patiently(self, attempt: Callable[[], T], repeatable: bool) -> T:
        deadline = None
        pause = 0.02
        delivered = False
        while True:
            try:
                return attempt()
            except LinkError as error:
                deadline = deadline or time.monotonic() + self._reconnect_s
                delivered = delivered or error.delivered
                hopeless = "unauthorized" in str(error) or "permissions" in str(error)
                if hopeless or time.monotonic() >= deadline or (delivered and not repeatable):
                    message = R_(
                        "Lost {serial}: {problem}.",
                        serial=self.serial,
                        problem=str(error).rstrip("."),
                    )
                    raise LinkError(message, delivered=delivered) from None
                if self.over_network and "not found" in str(error):
                    with suppress(LinkError):  # the server gives up on a network phone; we do not
                        self.server.ask(f"host:connect:{self.serial}")
            time.sleep(pause)
            pause = min(pause * 2, 1)


def _read_packets(connection: Connection) -> ShellResult:
    with suppress(ConnectionError):  # a quick command may have ended already
        connection.sendall(framing.packet(Packet.CLOSE_STDIN, b""))
    reply = ReplyStreams()
    while (packet := framing.read_packet(connection))[0] != Packet.EXIT or not packet[1]:
        reply.add(*packet)
    return reply.result(packet[1][0])


def _read_until_mark(connection: Connection) -> ShellResult:
    """Reads a reply without shell v2, where only our mark shows that it is whole."""
    data = bytearray()
    while chunk := connection.recv(1 << 20):
        append(data, chunk)
    if not (result := _unmarked(bytes(data))):
        raise WireError("the reply was cut short")
    return result


def _unmarked(reply: bytes) -> ShellResult | None:
    """Output followed by our mark and the exit status. None unless it is whole."""
    output, mark, rest = reply.rpartition(_STATUS_MARK.encode())
    status = re.fullmatch(rb"(\d{1,3})\r?\n", rest)
    if not (mark and status):
        return None
    return ShellResult(_LEADING_LINKER_NOISE.sub(b"", output), "", int(status[1]))


def _raise_if_failed(
    connection: Connection, header: tuple[bytes, int], doing: str, expected: bytes
) -> None:
    if header[0] == b"FAIL":
        reason = framing.read_exactly(connection, header[1]).decode(errors="replace")
        raise PhoneError(f"Cannot {doing}: {reason}.")
    if header[0] != expected:
        raise WireError(f"unexpected sync reply {header[0]!r}")
