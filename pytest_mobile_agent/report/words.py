"""The leaderboard's language. English is the source, and stays where no translation matches."""

import json
import re
from collections.abc import Callable
from functools import cache

from .templates import asset

_SLOT = re.compile(r"\{(\w+)\}")


@cache
def _catalogue(language: str) -> tuple[dict[str, str], list[tuple[re.Pattern[str], str]]]:
    entries: dict[str, str] = json.loads(asset(f"{language}.json"))
    patterns = [
        (re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(english)), re.DOTALL), own)
        for english, own in entries.items()
        if _SLOT.search(english)
    ]
    return entries, patterns


def translator(language: str) -> Callable[[str], str]:
    """Takes a finished English sentence, so that summary.json has one language only.

    In the catalogue, a slot whose name starts with `t` is translated in its turn. Others hold
    names and numbers.
    """
    if language == "en":
        return str
    whole, patterns = _catalogue(language)

    def say(english: str) -> str:
        if english in whole or len(english) > 1000:
            return whole.get(english, english)
        for pattern, own in patterns:
            if found := pattern.fullmatch(english):
                slots = found.groupdict().items()
                return own.format(**{k: say(v) if k.startswith("t") else v for k, v in slots})
        return english

    return say
