"""`--phone avd:NAME`: using an emulator, and booting it if it is not running."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..errors import ConfigError, PhoneError
from .addresses import Address, local_server
from .console import console_command
from .locks import try_lock
from .phone import Phone
from .reset import wait_for_boot
from .server import Server

AVD = "avd:"
_CONSOLE_PORTS = range(5554, 5586, 2)  # the adb server looks for emulators only here
_BOOT_SECONDS = 600
_STOP_SECONDS = 30


@contextmanager
def running_avd(option: str) -> Iterator[Address]:
    """Shuts the emulator down afterwards only if it was started here."""
    name, server = option.removeprefix(AVD), local_server()
    with ExitStack() as cleanup:
        serial = _already_running(server, name) or _boot(server, name, cleanup)
        yield Address(server.host, server.port, serial, option)


def _already_running(server: Server, name: str) -> str | None:
    for serial in server.phones():
        with suppress(PhoneError):
            if console_command(server.host, serial, "avd name").strip() == name:
                wait_for_boot(Phone(server.host, server.port, serial), _BOOT_SECONDS)
                return serial
    return None


def _boot(server: Server, name: str, cleanup: ExitStack) -> str:
    port, program = _free_port(cleanup), _program()
    serial = f"emulator-{port}"
    log = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    flags = ["-no-window", "-no-audio", "-no-boot-anim", "-no-snapshot-save"]
    process = subprocess.Popen(
        [program, "-avd", name, "-port", str(port), *flags],
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        start_new_session=True,  # Ctrl-C must leave it up long enough to be put back
    )
    cleanup.callback(_stop, process)
    deadline = time.monotonic() + _BOOT_SECONDS
    while server.phones().get(serial) != "device":
        if process.poll() is not None or time.monotonic() > deadline:
            log.seek(0)
            said = log.read().decode(errors="replace").strip()[-600:]
            raise ConfigError(
                f"The emulator {name!r} did not start: {said or 'it printed nothing'}"
            )
        time.sleep(0.3)
    wait_for_boot(Phone(server.host, server.port, serial), deadline - time.monotonic())
    return serial


def _program() -> str:
    homes = filter(None, map(os.environ.get, ("ANDROID_HOME", "ANDROID_SDK_ROOT")))
    folders = [*(str(Path(home, "emulator")) for home in homes), os.environ.get("PATH", "")]
    if not (program := shutil.which("emulator", path=os.pathsep.join(folders))):
        raise ConfigError("There is no `emulator` program. Set ANDROID_HOME to the Android SDK.")
    return program


def _free_port(cleanup: ExitStack) -> int:
    for port in _CONSOLE_PORTS:
        if lock := try_lock(f"emulator port {port}"):
            try:
                for each in (port, port + 1):
                    socket.create_server(("127.0.0.1", each)).close()
            except OSError:
                lock.release()
                continue
            cleanup.callback(lock.release)
            return port
    raise ConfigError("Every emulator port from 5554 to 5584 is taken.")


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    try:
        process.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
