"""`pma-control` and `pma-untouched`: what a test needs, and Android's shell cannot do."""

from ..app import Notification
from ..profiles import CONTROL, UNTOUCHED
from .base import Call, Failure, command

_USAGE = "pass-time MS | notify TAG PACKAGE TITLE TEXT | cancel TAG | icon-order [NUMBER]"


@command(CONTROL)
def control(call: Call) -> None:
    android = call.android
    match call.args:
        case ["pass-time", ms]:
            android.uptime_ms += max(call.whole_number(ms), 0)
        case ["notify", tag, package, title, text]:
            if package not in android.apps:
                raise Failure(f"{CONTROL}: there is no app {package}")
            note = Notification(package, title, text, tag, stays=True)
            android.posted = [*(each for each in android.posted if each.tag != tag), note]
            android.snoozed.discard(tag)
            android.dismissed.discard(note.key)
        case ["cancel", tag]:
            android.posted = [each for each in android.posted if each.tag != tag]
        case ["icon-order"]:
            android.icon_order = None
        case ["icon-order", number]:
            android.icon_order = call.whole_number(number)
        case _:
            raise Failure(f"usage: {CONTROL} {_USAGE}")


@command(UNTOUCHED)
def untouched(call: Call) -> None:
    """Lists the files and the providers that are as the phone came with them."""
    if not call.root:
        raise Failure(f"{UNTOUCHED}: Permission denied")
    files = call.android.storage.untouched()
    owners = (app for app in call.android.apps.listed.values() if app.database in files)
    call.say(*files, *(f"content://{each}" for app in owners for each in app.authorities))
