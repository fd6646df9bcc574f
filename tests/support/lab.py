"""Several virtual phones behind one adb server address, on links that can be made to fail."""

import re
import socket
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace

from pytest_mobile_agent import Phone
from pytest_mobile_agent.adbwire import framing
from pytest_mobile_agent.adbwire.framing import Packet, WireError
from pytest_mobile_agent.adbwire.listener import Listener
from pytest_mobile_agent.virtual import VirtualPhone
from pytest_mobile_agent.virtual.profiles import profile_named

REFUSALS = {
    "offline": "device offline",
    "unauthorized": "device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set",
}


@dataclass
class Cut:
    """The link drops: before the command arrives, or `after` this many bytes of its reply."""

    after: int | None = None


@dataclass
class Reply:
    """Given in the phone's place."""

    stdout: str = ""
    stderr: str = ""
    status: int = 0


@dataclass
class Swap:
    """The phone runs the command with these words replaced."""

    old: str
    new: str


@dataclass
class LabPhone:
    serial: str
    virtual: VirtualPhone
    state: str = "device"
    refusals: int = 0  # it is offline for this many more requests
    commands: list = field(default_factory=list)  # that were asked for, arrived or not
    rules: list = field(default_factory=list)

    def __post_init__(self):
        self.direct = Phone(self.virtual.host, self.virtual.port, self.virtual.serial)

    def on(self, pattern, what, times=float("inf")):
        """`what` is a Cut, a Reply, a Swap, or a function of the command that may return one."""
        self.rules.append([pattern, what, times])

    def dies_at(self, pattern, cut=None):
        def die(_):
            self.state = "offline"
            return cut or Cut()

        self.on(pattern, die)

    def meddling(self, command):
        self.commands.append(command)
        for rule in self.rules:
            if rule[2] > 0 and re.search(rule[0], command):
                rule[2] -= 1
                if outcome := rule[1](command) if callable(rule[1]) else rule[1]:
                    return outcome
        return None

    def got(self, pattern):
        return [command for command in self.commands if re.search(pattern, command)]

    def sh(self, command):
        """Behind the lab's back."""
        result = self.direct.shell(command)
        assert result.status == 0, result.complaint
        return result.stdout.strip()

    def sent(self):
        return self.direct.content.rows("content://sms/sent", column="body")

    def state_of_things(self):
        """All that a run is to put back."""
        lists = [f"settings list {space}" for space in ("system", "secure", "global")]
        tables = ("sms", "com.android.contacts/raw_contacts", "com.android.contacts/data")
        queries = [f"content query --uri content://{table}" for table in tables]
        return self.sh("; ".join([*lists, *queries, "ls /sdcard/ /data/local/tmp"])).splitlines()


class Lab:
    def __init__(self):
        self.phones, self.services = {}, {}
        self.stack = ExitStack()
        self.port = self.listen(0, self._serve)
        self.option = f"--phone=adb://127.0.0.1:{self.port}"

    def listen(self, port, serve):
        listener = Listener(port, serve)
        self.stack.callback(listener.close)
        return listener.port

    def add(self, serial, profile="", *, state="device", **quirks):
        """A phone that keeps its state, and so counts as a physical one."""
        quirky = replace(profile_named(profile), **{"resettable": False, **quirks})
        virtual = self.stack.enter_context(VirtualPhone(quirky))
        self.phones[serial] = LabPhone(serial, virtual, state)
        return self.phones[serial]

    def _serve(self, client):
        request = framing.read_block(client)
        addressed = re.fullmatch(r"host:transport:(.+)|host-serial:(.+):features", request)
        if request == "host:devices":
            listing = "".join(f"{p.serial}\t{p.state}\n" for p in list(self.phones.values()))
            client.sendall(b"OKAY" + framing.block(listing))
        elif service := self.services.get(request.split()[0]):
            service(client, *request.split()[1:])
        elif not addressed:
            client.sendall(b"FAIL" + framing.block(f"unknown host service '{request}'"))
        elif refusal := self._refusal(serial := addressed[1] or addressed[2]):
            client.sendall(b"FAIL" + framing.block(refusal))
        else:
            self._forward(client, self.phones[serial], request)

    def _refusal(self, serial):
        if (phone := self.phones.get(serial)) is None:
            return f"device '{serial}' not found"
        if phone.refusals > 0:
            phone.refusals -= 1
            return REFUSALS["offline"]
        return REFUSALS.get(phone.state)

    def _forward(self, client, phone, request):
        with socket.create_connection((phone.virtual.host, phone.virtual.port)) as device:
            device.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            device.sendall(framing.block(request.replace(phone.serial, phone.virtual.serial)))
            if request.endswith(":features"):
                _pump(device, client)
                return
            client.sendall(framing.read_exactly(device, 4))
            service = framing.read_block(client)
            meddling = phone.meddling(service.partition(":")[2])
            if isinstance(meddling, Swap):
                service, meddling = service.replace(meddling.old, meddling.new), None
            if isinstance(meddling, Reply):
                client.sendall(b"OKAY" + _packets(meddling))
            elif meddling is None or meddling.after is not None:
                device.sendall(framing.block(service))
                if service == "sync:":
                    threading.Thread(target=_pump, args=(client, device), daemon=True).start()
                    _pump(device, client, meddling and meddling.after)
                else:
                    # Read to the end: a phone finishes a command whose link has dropped.
                    reply = b"".join(iter(lambda: device.recv(1 << 20), b""))
                    client.sendall(reply[: meddling and min(meddling.after, len(reply) - 1)])


def _packets(reply):
    parts = (reply.stdout.encode(), reply.stderr.encode(), bytes([reply.status]))
    return b"".join(map(framing.packet, (Packet.STDOUT, Packet.STDERR, Packet.EXIT), parts))


def _pump(source, sink, limit=None):
    with suppress(OSError, WireError):
        while data := source.recv(1 << 16):
            sink.sendall(data[:limit])
            if limit is not None and (limit := limit - len(data)) <= 0:
                break
        sink.shutdown(socket.SHUT_WR)
