"""One step of any dialect: send the screen and the history, then read the reply."""

import datetime
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from PIL import Image
from pydantic import Field, field_validator

from ... import actions
from ...errors import ConfigError
from ...llm.client import Message, Part, Reply
from ...specs.model import mistake
from ...vision.frame import Frame, shrunk
from ..base import Decision, Observation
from ..model import ModelAgent
from .reading import Reading
from .space import Size, Space

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass
class Turn:
    """A past step."""

    picture: bytes  # as it was sent; empty once it is older than `history`
    app: str | None
    reply: str
    thought: str
    memo: str
    action: actions.Action
    user_reply: str | None = None


class Dialect(ModelAgent, ABC):
    """A subclass needs `own_prompt` and `parse`. The other parts have defaults."""

    class Options(ModelAgent.Options):
        history: int | None = Field(None, ge=0, description="Past steps. Default: upstream's.")
        turn_prompt: str | None = Field(None, description="Replaces our words around the task.")
        date: str | None = Field(None, description="YYYY-MM-DD. Default: this computer's.")

        @field_validator("date")
        @classmethod
        def _a_date(cls, written: str | None) -> str | None:
            try:
                return written and datetime.date.fromisoformat(written).isoformat()
            except ValueError:
                raise mistake(f"'date' should be like 2026-03-31, but is {written!r}.") from None

    options: Options
    history: ClassVar[int | None] = None  # None is every step
    own_turn: ClassVar[str] = "Task: {instruction}\nSteps so far:\n{history}\n{image}"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if options.turn_prompt and not self.own_turn:
            raise ConfigError("This dialect takes no 'turn_prompt': 'prompt_file' is all it says.")
        self.turns: list[Turn] = []

    @abstractmethod
    def parse(self, reading: Reading) -> actions.Action:
        """Raises ValueError for a reply that cannot be read."""

    def space(self, screen: Size, sent: Size) -> Space:
        """`sent` is the screen's size after `max_image_side`."""
        return Space((1000, 1000), screen)

    def picture(self, image: Image.Image) -> bytes:
        """A PNG or JPEG."""
        return Frame(image).png

    def messages(self, seen: Observation, picture: bytes) -> list[Message]:
        history = "\n".join(turn.memo for turn in self.recent) or "None"
        return [
            ("system", [self.fill(self.prompt, seen)]),
            ("user", self.user_turn(seen, picture, history)),
        ]

    @property
    def recent(self) -> list[Turn]:
        """The turns within `history`."""
        length = self.history if self.options.history is None else self.options.history
        return self.turns[0 if length is None else max(len(self.turns) - length, 0) :]

    def fill(self, template: str, seen: Observation, **slots: object) -> str:
        """Fills {instruction}, {language}, {date} and `slots`. Other braces stay as they are."""
        given = self.options.date
        day = datetime.date.fromisoformat(given) if given else datetime.date.today()
        # Not strftime's names, which follow the host's locale.
        date = f"{day}, {_WEEKDAYS[day.weekday()]}"
        language = "Chinese" if is_chinese(seen.instruction) else "English"
        if is_chinese(template.partition("{date}")[0][-20:]):  # by the words that lead up to it
            date = (
                f"{day.year}年{day.month:02}月{day.day:02}日 星期{'一二三四五六日'[day.weekday()]}"
            )
        slots = {"instruction": seen.instruction, "language": language, "date": date} | slots
        return re.sub(r"\{(\w+)\}", lambda slot: str(slots.get(slot[1], slot[0])), template)

    def user_turn(self, seen: Observation, picture: bytes, history: str) -> list[Part]:
        """`own_turn` filled in, with the picture at {image} or else last."""
        template = self.options.turn_prompt or self.own_turn
        before, _, after = template.partition("{image}")
        before, after = (self.fill(each, seen, history=history) for each in (before, after))
        parts: list[Part] = [before, picture, after]
        return [part for part in parts if part]

    def step(self, seen: Observation) -> Decision:
        if self.turns:
            self.turns[-1].user_reply = seen.user_reply
        screen = seen.screenshot
        sent = shrunk(screen, self.options.max_image_side or max(screen.size))
        picture = self.picture(sent)
        reply = self.ask(self.messages(seen, picture))
        space = self.space(screen.size, sent.size)
        reading = Reading(reply.text, reply.reasoning, space, screen.size)
        action = self._action(reading, reply)
        self.turns.append(
            Turn(picture, seen.app, reply.text, reading.thought, reading.memo, action)
        )
        for turn in self.turns[: len(self.turns) - len(self.recent)]:
            turn.picture = b""
        details = {} if isinstance(action, actions.Invalid) else reading.details
        return self.decision(action, reading.thought or None, reply, details)

    def _action(self, reading: Reading, reply: Reply) -> actions.Action:
        if reply.cut_off:  # even if it reads well: `point:500,8` may have been 870
            return actions.Invalid()
        if not reading.text:
            return actions.Invalid(
                f"the reply is {'all reasoning' if reading.thought else 'empty'}"
            )
        try:
            return self.parse(reading)
        except ValueError as error:
            return actions.Invalid(str(error)[:200])


def is_chinese(text: str) -> bool:
    """An English sentence that quotes a Chinese name is not."""
    return len(re.findall(r"[\u4e00-\u9fff]", text)) > len(re.findall(r"[A-Za-z]+", text))
