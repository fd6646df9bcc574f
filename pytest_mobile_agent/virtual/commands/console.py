"""What an emulator's console does, for a phone that has no socket for one."""

import re
from typing import TYPE_CHECKING

from ..app_list import IMPORTING
from ..profiles import CONSOLE
from .base import Call, Failure, command

if TYPE_CHECKING:
    from ..apps.dialer.incoming import Receiver

_KNOWN = "`sms send NUMBER TEXT`, `gsm call NUMBER` and `gsm cancel NUMBER`"
_ESCAPES = {"\\n": "\n", "\\\\": "\\"}


@command(CONSOLE)
def console(call: Call) -> None:
    match call.arg(0).split(" ", 3):
        case ["sms", "send", sender, body]:
            with IMPORTING:
                from ..apps.messages.store import Mailbox

            (mailbox,) = call.android.apps.of_kind(Mailbox)
            mailbox.receive(sender, re.sub(r"\\[n\\]", lambda found: _ESCAPES[found[0]], body))
        case ["gsm", "call", number]:
            _receiver(call, number).ring(number)
        case ["gsm", "cancel", number]:
            receiver = _receiver(call, number)
            if receiver.incoming is None or receiver.incoming.number != number:
                raise Failure("KO: could not cancel this number")
            receiver.end_incoming(by_the_caller=True)
        case _:
            raise Failure(f"KO: the virtual phone's console knows only {_KNOWN}")


def _receiver(call: Call, number: str) -> "Receiver":
    with IMPORTING:
        from ..apps.dialer.incoming import Receiver

    if not re.fullmatch(r"[0-9#+]+", number):
        raise Failure("KO: bad phone number format, use digits, # and + only")
    (receiver,) = call.android.apps.of_kind(Receiver)
    return receiver
