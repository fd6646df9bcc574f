"""Pieces of the workflow agents' grammars."""

import ast
import json
import re
import warnings
from dataclasses import dataclass
from typing import Any

from ... import actions
from ...llm.replies import split_thinking

Scale = tuple[float, float]  # screenshot pixels for each of the model's

UNREADABLE = (ValueError, TypeError, OverflowError)
_HEADING = re.compile(r"### ?(\w[\w ]{0,40}?) ?###")
_FENCE = re.compile(r"^```(?:\w+\n|json)?|```$")
_LONGEST_LITERAL = 20_000


@dataclass(frozen=True)
class Reading:
    """What the acting role's reply came to."""

    action: actions.Action
    thought: str | None = None
    said: str = ""  # the action in the model's own words, for its history
    purpose: str = ""
    point: Any = None  # as the model gave it
    recovered: str | None = None  # what upstream would have stumbled on

    def details(self) -> dict[str, Any]:
        given = self.action.to_dict()
        mapped = [given[axis] for axis in ("x", "y", "x2", "y2") if axis in given]
        found = {"Model's point": self.point, "Mapped point": mapped, "Recovered": self.recovered}
        return {heading: value for heading, value in found.items() if value}


def sections(text: str) -> dict[str, str]:
    """The text under each `### Heading ###`, by heading in lower case. The last of a name wins."""
    _, *pieces = _HEADING.split(split_thinking(text)[1])
    return {
        name.lower(): body.strip() for name, body in zip(pieces[::2], pieces[1::2], strict=True)
    }


def unfenced(text: str) -> str:
    return _FENCE.sub("", text.strip()).strip()


def grade(text: str) -> str | None:
    """A reflector's A, B or C; None unless it names exactly one."""
    if leading := re.match(r"\W*([ABC])(?![\w ,/])", text):
        return leading[1]
    letters = set(re.findall(r"\b[ABC]\b", text))
    return letters.pop() if len(letters) == 1 else None


def literal(text: str) -> dict[str, Any]:
    """A JSON object, or Python's way of writing one. Nothing is run."""
    try:
        try:
            value = json.loads(text, strict=False)
        except ValueError:
            with warnings.catch_warnings(action="ignore"):  # of escapes that Python does not know
                value = ast.literal_eval(text[:_LONGEST_LITERAL])
    except (*UNREADABLE, SyntaxError, RecursionError, MemoryError):
        value = None
    if not isinstance(value, dict):
        raise ValueError("the action is not a sound JSON object")
    return value


def text_in(arguments: dict[str, Any], key: str) -> str:
    value = arguments.get(key)
    if type(value) not in (str, int, float):
        raise ValueError(f"the action has no {key!r}")
    return str(value)


def pixels(numbers: list[str], scale: Scale) -> list[int]:
    """x, y, x, y and so on, from the model's pixels to the screenshot's."""
    return [round(float(number) * scale[at % 2]) for at, number in enumerate(numbers)]
