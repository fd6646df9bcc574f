"""The notifications that are showing, from `dumpsys notification`."""

import re
from dataclasses import dataclass

from ..errors import PhoneError
from .system import System


@dataclass(frozen=True)
class Notification:
    package: str
    title: str
    text: str


def showing(system: System) -> list[Notification]:
    output = system.read("dumpsys notification --noredact").replace("\r\n", "\n")
    if "Notification Manager state" not in output:
        raise PhoneError(f"Could not read the notifications: {output.strip()[:200] or 'no output'}")
    notifications = []
    # Enqueued, snoozed and archived ones follow, each under a heading of the same depth.
    listed = output.partition("\n  Notification List:\n")[2]
    listed = re.split(r"\n  (?:m[A-Z]\w+[=:]|[A-Z][\w ]+:\n)", listed)[0]
    for record in listed.split("    NotificationRecord(")[1:]:
        package = re.search(r"pkg=(\S+)", record)
        title, text = _extra(record, "title"), _extra(record, "text")
        notifications.append(Notification(package[1] if package else "", title, text))
    return notifications


def _extra(record: str, name: str) -> str:
    """A value may hold brackets and line breaks; it ends where the next key or the list does."""
    pattern = rf"^ +android\.{name}=\w+ \((.*?)\)\n(?= {{6,}}(?:[\w.]+=|\}}))"
    found = re.search(pattern, record, re.DOTALL | re.MULTILINE)
    return found[1] if found else ""
