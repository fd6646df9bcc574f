"""`cmd interruption`, which no real phone has: `list`, `show KIND` and `clear`."""

from ..system.interruptions import ANYWHERE, KINDS, Crash, showing
from .base import Call, Failure, command


@command(service="interruption")
def interruption(call: Call) -> None:
    android, windows = call.android, call.android.windows
    match call.args:
        case ["list"]:
            call.say(*KINDS)
        case ["show", kind] if kind in KINDS:
            in_an_app = windows.activity.app.package in android.apps
            busy = windows.shade or windows.front in showing(android) or not windows.awake
            if not busy and (in_an_app or kind in ANYWHERE):
                KINDS[kind](android).show()
                call.say("shown")
        case ["clear"]:
            for each in reversed(showing(android)):
                in_front = each is windows.front
                each.close()
                if in_front and isinstance(each, Crash):
                    each.reopen()
        case _:
            raise Failure(f"usage: cmd interruption list | clear | show {'|'.join(KINDS)}", 255)
