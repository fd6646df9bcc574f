"""Options of the guards."""

import math
import re
from collections.abc import Callable
from typing import Any

import pytest


def _choice(*choices: str) -> tuple[str, Callable[[str], Any]]:
    return f"one of {', '.join(choices)}", lambda text: text if text in choices else None


def _positive(text: str) -> float | None:
    try:
        return float(text) if 0 < float(text) < math.inf else None
    except ValueError:
        return None


def _size(text: str) -> list[int] | None:
    found = re.fullmatch(r"(\d{3,4})[xX×*](\d{3,4})", text.strip())
    sides = [int(side) for side in found.groups()] if found else [0]
    return sides if min(sides) >= 100 and max(sides) <= 4096 else None


# Each with its metavar, its help, what it takes, and a reader that gives None for anything else.
_VALUES: dict[str, tuple[str, str, str, Callable[[str], Any]]] = {
    "risky": (
        "MODE",
        "for actions that pay, delete, send, change privacy settings or install: block, ask, audit "
        "or allow (default: block on physical phones, else allow)",
        *_choice("block", "ask", "audit", "allow"),
    ),
    "ask_timeout": (
        "SECONDS",
        "how long --mobile-risky=ask waits before it blocks (default: 120)",
        "a number above 0",
        _positive,
    ),
    "max_cost": (
        "AMOUNT",
        "stop the run once its agents have spent this, by their token_prices",
        "a number above 0",
        _positive,
    ),
    "elements": (
        "tree|ocr",
        "give agents a list of the screen's elements; the results say so",
        *_choice("tree", "ocr"),
    ),
    "resolution": (
        "WxH",
        "give agents screenshots of this size, and map their taps back; the results say so",
        "a size such as 720x1600, with sides from 100 to 4096",
        _size,
    ),
    "protocol": (
        "agentclue",
        "the published conditions: 35 steps, pure vision, a model judge, no loop cut-off and no "
        "pop-up handler",
        *_choice("agentclue"),
    ),
}
_REDACT = "mask numbers, codes, e-mail addresses and passwords in pictures and text (needs OCR)"


def _flag(name: str) -> str:
    return f"--mobile-{name.replace('_', '-')}"


def add_options(group: pytest.OptionGroup, parser: pytest.Parser) -> None:
    for name, (metavar, text, _, _) in _VALUES.items():
        group.addoption(_flag(name), metavar=metavar, help=text)
        parser.addini(f"mobile_{name}", text, default="")
    group.addoption("--mobile-redact", action="store_true", help=_REDACT)
    parser.addini("mobile_redact", _REDACT, type="bool", default=False)


def read_options(config: pytest.Config) -> dict[str, Any]:
    """Only those that are set, so that a run from before they existed has the same options."""
    values: dict[str, Any] = {}
    for name, (_, _, wanted, read) in _VALUES.items():
        typed = config.getoption(f"mobile_{name}")
        text = str(config.getini(f"mobile_{name}") if typed is None else typed)
        if text or typed is not None:
            if (value := read(text)) is None:
                where = f"mobile_{name}" if typed is None else _flag(name)
                raise pytest.UsageError(f"{where} takes {wanted}, not {text!r}.")
            values[name] = value
    if config.getoption("mobile_redact") or config.getini("mobile_redact"):
        values["redact"] = True
    return values
