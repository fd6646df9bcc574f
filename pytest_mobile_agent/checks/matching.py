"""The matchers."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal

from ..specs.checks import VALUE_MATCHERS, Matchers
from .base import Decided, Reading

_BOUNDS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "greater_than": operator.gt,
    "less_than": operator.lt,
}
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
# A leading zero or plus makes it a code or a phone number: 0123 is not 123.
_QUANTITY = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_SHOWN_VALUES, _SHOWN_LENGTH = 8, 300


def match(reading: Reading, check: Matchers, negated: bool = False) -> Decided:
    values, filters = reading.values, check.given(*VALUE_MATCHERS)
    if reading.lines is not None and check.count is not None:
        values = reading.lines
    elif reading.lines and len(reading.lines) > 1 and bool(check.absent) != negated:
        values = values + reading.lines  # what must not be there must not be in one row either
    kept = [value for value in values if all(_fits(value, name, check) for name in filters)]
    wanted = " and ".join(_wording(name, check) for name in filters)
    if check.count is not None:
        expected = f"exactly {check.count}" + f" with {wanted}" * bool(wanted)
        found = f"{len(kept)}: {_shown(kept)}" if kept else f"0, among {_shown(values)}"
        return Decided(len(kept) == int(check.count), expected, found if values else "0")
    found = _shown(kept or values) or reading.nothing
    if check.absent:
        return Decided(not kept, f"nothing with {wanted}" if wanted else "absent", found)
    return Decided(bool(kept), wanted or "present", found)


def wants_absence(check: Matchers) -> bool:
    return bool(check.absent) or (check.count is not None and int(check.count) == 0)


def _fits(value: str, name: str, check: Matchers) -> bool:
    wanted, text = getattr(check, name), value.strip()
    if name == "contains":
        return all(part in value for part in wanted)
    if name == "matches":
        return re.search(wanted, text) is not None
    if name == "equals":
        wanted = wanted.strip()
        if _QUANTITY.fullmatch(text) and _QUANTITY.fullmatch(wanted):
            return Decimal(text) == Decimal(wanted)
        return bool(text.replace("\r\n", "\n") == wanted)
    return bool(_NUMBER.fullmatch(text)) and _BOUNDS[name](Decimal(text), Decimal(wanted))


def _wording(name: str, check: Matchers) -> str:
    wanted = getattr(check, name)
    if name == "contains":
        return f"text containing {' and '.join(map(repr, wanted))}"
    if name == "matches":
        return f"a match for /{wanted}/"
    return repr(wanted) if name == "equals" else f"{name.replace('_', ' ')} {wanted}"


def _shown(values: list[str]) -> str:
    cut = (
        v.strip()[:_SHOWN_LENGTH] + "…" * (len(v) > _SHOWN_LENGTH) for v in values[:_SHOWN_VALUES]
    )
    more = len(values) - _SHOWN_VALUES
    return ", ".join(map(repr, cut)) + f" and {more} more" * (more > 0)
