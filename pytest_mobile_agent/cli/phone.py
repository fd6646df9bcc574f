import gc
from contextlib import ExitStack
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
    view: Annotated[
        bool, typer.Option("--view", help="Also show it in a local web page, to try it by hand.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Open that page in your browser.")] = True,
) -> None:
    """Serve a virtual phone on loopback for other tools, until interrupted."""
    from ..virtual import VirtualPhone
    from ..virtual.profiles import profile_named
    from ._terminal import wait_for_interrupt

    if locale not in ("en", "zh"):
        raise ConfigError(f"--locale takes en or zh, not {locale!r}.")
    if port == _ADB_SERVER_PORT:
        raise ConfigError(f"Port {port} is the real adb server's. Pick another.")
    quirks = profile if reset else replace(profile_named(profile), resettable=False)
    with VirtualPhone(quirks, port=port, locale=locale) as virtual, ExitStack() as cleanup:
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
        if view:
            from ..tools.record.app import phone_app
            from ..tools.record.remote import Remote
            from ..web.server import open_browser, serving

            url = cleanup.enter_context(serving(phone_app(Remote.of(virtual, locale))))
            lines.append(f"view: {url}")
            if browser:
                open_browser(url)
        gc.freeze()  # else a full collection goes through every module, and holds up a command
        wait_for_interrupt("\n".join(lines))
