"""SeeClick as tuned on Android in the Wild: a numbered action, in fractions of the screen."""

import re
from typing import ClassVar

from ... import actions
from ...llm.client import Message
from ..base import Observation
from .core import Dialect
from .literals import literal, string, text
from .reading import Reading
from .space import Size, Space

_PLAIN: dict[int, actions.Action] = {
    0: actions.Scroll("up"),
    1: actions.Scroll("down"),
    8: actions.Scroll("right"),
    9: actions.Scroll("left"),
    5: actions.Key("back"),
    6: actions.Key("home"),
    7: actions.Key("enter"),
    10: actions.Finish(),
    11: actions.GiveUp(),
}
_TYPING = re.compile(r'\{"action_type": 3, "typed_text": "([^{}]*)"\}')


class SeeClick(Dialect):
    own_prompt = """\
Choose what to do next on this phone, and write only that. A tap is \
{"action_type": 4, "click_point": (x,y)} with x and y from 0 to 1, and typing is \
{"action_type": 3, "typed_text": "words"}. The rest are {"action_type": N}: the finger slides \
up 0, down 1, right 8 or left 9; back is 5, home 6, enter 7; 10 says done and 11 impossible. \
Task: {instruction}. Your last steps: {history}"""
    own_turn = ""
    sampling: ClassVar = {}
    history = 4

    def space(self, screen: Size, sent: Size) -> Space:
        return Space((1, 1), screen)

    def messages(self, seen: Observation, picture: bytes) -> list[Message]:
        done = [turn for turn in self.recent if not isinstance(turn.action, actions.Invalid)]
        history = "".join(f"Step{n}: {turn.memo}. " for n, turn in enumerate(done))
        # The makers' prompt has two slots without names.
        prompt = self.prompt.replace("{}", "{instruction}", 1).replace("{}", "{history}", 1)
        if "{instruction}" not in prompt:
            prompt += "\nTask: {instruction}. Your last steps: {history}"
        return [("user", [picture, self.fill(prompt, seen, history=history)])]

    def parse(self, reading: Reading) -> actions.Action:
        try:
            given = literal(reading.text)
        except ValueError:
            if not (typing := _TYPING.fullmatch(reading.text)):
                raise
            reading.recovered("bare quotes or a real line break in the text")
            return actions.Type(string(typing[1]))
        code = given.get("action_type") if isinstance(given, dict) else None
        if type(code) is not int or code not in (3, 4, *_PLAIN):
            raise ValueError("the reply has no known action_type")
        if code == 4:
            return actions.Tap(*reading.point(given.get("click_point")))
        return actions.Type(text(given.get("typed_text"))) if code == 3 else _PLAIN[code]
