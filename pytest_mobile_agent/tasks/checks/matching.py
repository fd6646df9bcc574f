"""Applies a check's matchers to the values that it read."""

import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from ...errors import ConfigError
from ...specs.patterns import Pattern
from .base import NUMBER, TYPED, VALUE_MATCHERS, Check, Decided, Reading

_BOUNDS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "greater_than": operator.gt,
    "less_than": operator.lt,
}
# A leading zero or plus makes it a code or a phone number: 0123 is not 123.
_QUANTITY = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_SHOWN_VALUES = 8
_SHOWN_LENGTH = 300
_NO_BREAK_SPACES = dict.fromkeys([0xA0, 0x2007, 0x202F], " ")


def match(reading: Reading, check: Check, negated: bool = False, question: str = "") -> Decided:
    """Whether what was read fits the check's matchers.

    `question` is what the agent was asked, which a typed answer may repeat.
    """
    values = reading.values
    filters = check.given(*VALUE_MATCHERS)
    if reading.lines is not None and check.count is not None:
        values = reading.lines
    elif reading.lines and len(reading.lines) > 1 and bool(check.absent) != negated:
        values = values + reading.lines  # what must not be there must not be in one row either
    kept = values
    objections: list[str] = []
    for name in filters:
        if name in TYPED:
            from .answers import typed  # its patterns take long to compile

            faults = [(each, typed.fault(name, check, each, question)) for each in kept]
            kept = [each for each, fault in faults if fault is None]
            # The message shows the text, so "it gives '8'" would add nothing to '8'.
            objections += [
                fault for each, fault in faults if fault and fault != f"it gives {each.strip()!r}"
            ]
        elif kept:
            kept = list(filter(_test(name, getattr(check, name)), kept))
    wanted = " and ".join(_wording(name, check) for name in filters)
    if check.count is not None:
        expected = f"exactly {check.count} with {wanted}" if wanted else f"exactly {check.count}"
        found = f"{len(kept)}: {_shown(kept)}" if kept else f"0, among {_shown(values)}"
        return Decided(len(kept) == int(check.count), expected, found if values else "0")
    found = _shown(kept or values) or reading.nothing
    if check.absent:
        return Decided(not kept, f"nothing with {wanted}" if wanted else "absent", found)
    if objections and not kept:
        found += f" ({'; '.join(list(dict.fromkeys(objections))[:_SHOWN_VALUES])})"
    return Decided(bool(kept), wanted or "present", found)


def wants_absence(check: Check) -> bool:
    return bool(check.absent) or (check.count is not None and int(check.count) == 0)


def _test(name: str, wanted: Any) -> Callable[[str], bool]:
    if name == "contains":
        return lambda value: all(_holds(value, part) for part in wanted)
    if name == "matches":
        try:
            pattern = Pattern(wanted)
        except ValueError as error:
            raise ConfigError(f"Bad regex {wanted!r}: {error}.") from None
        return lambda value: pattern.is_in(value.strip())
    if name == "equals":
        return lambda value: _equal(value.strip(), wanted.strip())
    return lambda value: (
        bool(NUMBER.fullmatch(value.strip())) and _BOUNDS[name](Decimal(value), Decimal(wanted))
    )


def _holds(text: str, part: str) -> bool:
    # A part that is only spacing is about just what `_as_seen` hides.
    return part in text or (not part.isspace() and _as_seen(part) in _as_seen(text))


def _equal(text: str, wanted: str) -> bool:
    if _QUANTITY.fullmatch(text) and _QUANTITY.fullmatch(wanted):
        return Decimal(text) == Decimal(wanted)
    return _as_seen(text) == _as_seen(wanted)


def _as_seen(text: str) -> str:
    """The text without the differences that neither a task's author nor an agent can see."""
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").translate(_NO_BREAK_SPACES)


def _wording(name: str, check: Check) -> str:
    if name in TYPED:
        from .answers import typed

        return typed.wording(name, check)
    wanted = getattr(check, name)
    if name == "contains":
        return f"text containing {' and '.join(map(repr, wanted))}"
    if name == "matches":
        return f"a match for /{wanted}/"
    return repr(wanted) if name == "equals" else f"{name.replace('_', ' ')} {wanted}"


def _shown(values: list[str]) -> str:
    listed = ", ".join(
        repr(value.strip()[:_SHOWN_LENGTH] + ("…" if len(value) > _SHOWN_LENGTH else ""))
        for value in values[:_SHOWN_VALUES]
    )
    more = len(values) - _SHOWN_VALUES
    return f"{listed} and {more} more" if more > 0 else listed
