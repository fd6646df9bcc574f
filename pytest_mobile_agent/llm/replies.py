"""Finding the JSON in a reply, whatever fences and chatter surround it."""

import json
import re
from typing import Any

_DECODER = json.JSONDecoder(strict=False)  # models put real line breaks in strings
_MOST_TRIES = 200


def split_thinking(text: str) -> tuple[str, str]:
    """The reasoning block, and the answer after it. Reasoning that never ends leaves no answer."""
    thinking, closed, answer = text.rpartition("</think>")
    if not closed and "<think>" in text:
        thinking, answer = text, ""
    return thinking.replace("<think>", "").strip(), answer


def json_objects(text: str) -> list[dict[str, Any]]:
    """The outermost objects, in order. A cut-off one is not mended: that would be guessing."""
    found, position = [], 0
    for _ in range(_MOST_TRIES):
        if not (start := re.compile(r'\{\s*"').search(text, position)):
            break
        try:
            value, position = _DECODER.raw_decode(text, start.start())
            found.append(value)
        except (ValueError, RecursionError):
            position = start.start() + 1
    return found
