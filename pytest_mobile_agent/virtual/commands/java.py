"""`app_process`, which runs a Java program from a file, and the programs that it knows.

No Java runs here. Each is our own implementation of a main class, and needs its file on the phone.
"""

from collections.abc import Callable

from ..assistant.app import assistant_of
from ..automation import VirtualAutomation
from ..processes import Process
from .base import Call, Failure, command
from .inputs import yadb


@command("app_process")
def app_process(call: Call) -> int | None:
    """`app_process [OPTIONS] FOLDER [OPTIONS] CLASS ARGUMENTS`."""
    operands = [n for n, word in enumerate(call.args) if not word.startswith("-")]
    option = "-Djava.class.path="
    named = [word.removeprefix(option) for word in call.args if word.startswith(option)]
    class_path = (named[0] if named else call.variables.get("CLASSPATH", "")).split(":")
    files = [name for name in class_path if name and call.android.storage.exists(name)]
    main = MAIN_CLASSES.get(call.args[operands[1]]) if len(operands) > 1 else None
    if not main or not files:
        raise Failure("Aborted", 134)
    call.args = call.args[operands[1] + 1 :]
    return main(call, files[0])


def connect_to_automation(call: Call, main_class: str) -> tuple[Process, VirtualAutomation]:
    """Keeps the command running, as the one process that is connected to UiAutomation."""
    if call.android.processes.automation_is_held:
        raise Failure(
            "java.lang.IllegalStateException: UiAutomationService android.accessibilityservice."
            "IAccessibilityServiceClient$Stub$Proxy@5deffd5already registered!"
        )
    process = call.android.processes.start(["app_process", "/", main_class, *call.args])
    process.holds_automation = True
    if assistant := assistant_of(call.android):
        assistant.lose_service()  # as for a dump
    call.keeps_running = process
    return process, VirtualAutomation(call.machine, process, call.run)


def uiautomator2(call: Call, _: str) -> None:
    from ...adbwire import u2

    if not (port := u2.port_in(call.args)):
        raise Failure(f"Invalid port: {call.arg(1)}. Must be an integer between 1 and 65535.")
    call.say("[server] INFO: [UiAutomator2Server] Starting Server")
    process, automation = connect_to_automation(call, u2.MAIN_CLASS)
    process.sockets[f"tcp:{port}"] = u2.Uiautomator2Server(automation, process.end).serve
    call.say(f"[server] INFO: http server listening on *:{port}")


def device_server(call: Call, file: str) -> None:
    from ...adbwire import mobilecli

    code = call.read(file)
    process, automation = connect_to_automation(call, mobilecli.MAIN_CLASS)
    process.sockets[mobilecli.SOCKET] = mobilecli.MobilecliServer(automation, code).serve


# Each takes the call, and the path of the file that it was started from.
MAIN_CLASSES: dict[str, Callable[[Call, str], int | None]] = {
    "com.ysbing.yadb.Main": lambda call, _: yadb(call),
    "com.wetest.uia2.Main": uiautomator2,
    "com.mobilenext.mobilecli.DeviceServer": device_server,
}
