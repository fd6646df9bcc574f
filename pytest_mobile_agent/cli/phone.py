import signal
import threading
from dataclasses import replace
from typing import Annotated

import typer

from ..errors import ConfigError

_ADB_SERVER_PORT = 5037


def phone(
    port: Annotated[
        int, typer.Option(help="Where it listens as an adb server; 0 picks a free port.")
    ] = 0,
    device_port: Annotated[
        int | None, typer.Option(help="Also listen here as a device, for `adb connect`.")
    ] = None,
    profile: Annotated[str, typer.Option(help="Quirks, as in --phone virtual:PROFILE.")] = "",
    locale: Annotated[str, typer.Option(help="en or zh.")] = "en",
    reset: Annotated[
        bool,
        typer.Option(help="With --no-reset it keeps its state, and counts as a physical phone."),
    ] = True,
) -> None:
    """Serve a virtual phone on loopback for other tools, until interrupted."""
    from ..virtual import VirtualPhone
    from ..virtual.profiles import profile_named

    if locale not in ("en", "zh"):
        raise ConfigError(f"--locale takes en or zh, not {locale!r}.")
    if port == _ADB_SERVER_PORT:
        raise ConfigError(f"Port {port} is the real adb server's. Pick another.")
    stop = threading.Event()
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: stop.set())
    quirks = profile if reset else replace(profile_named(profile), resettable=False)
    with VirtualPhone(quirks, port=port, locale=locale) as virtual:
        lines = [
            f"port: {virtual.port}",
            f"serial: {virtual.serial}",
            f"adb: adb -P {virtual.port} -s {virtual.serial} shell ...",
            f"pytest: --phone=adb://{virtual.host}:{virtual.port}/{virtual.serial}",
        ]
        if device_port is not None:
            lines.append(
                f"device: adb connect {virtual.host}:{virtual.listen_as_device(device_port)}"
            )
        print("\n".join(lines), flush=True)
        while not stop.wait(0.2):
            pass
