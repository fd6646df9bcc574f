"""Widgets that only show something."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from . import fonts
from .geometry import Box
from .paint import Painter
from .widget import Size, ViewState, Widget


@dataclass(eq=False)
class Text(Widget):
    android_class = "android.widget.TextView"

    text: str
    _: KW_ONLY
    font: float = 16
    colour: str = "text"
    bold: bool = False
    centred: bool = False
    max_lines: int = 1

    def _lines(self, room: float) -> tuple[str, ...]:
        return fonts.wrap(self.text, self.font, room, self.max_lines)

    def measure(self, room: float) -> Size:
        lines = self._lines(room)
        widest = max(fonts.text_width(line.rstrip(), self.font) for line in lines)
        return widest, len(lines) * self.font * fonts.LINE_HEIGHT

    def paint(self, painter: Painter, box: Box, view: ViewState) -> None:
        lines, step = self._lines(box.w), self.font * fonts.LINE_HEIGHT
        top = box.y + (box.h - step * len(lines)) / 2
        colour = self.colour if self.enabled else "disabled"
        for number, line in enumerate(lines):
            indent = (box.w - fonts.text_width(line.rstrip(), self.font)) / 2 if self.centred else 0
            painter.text(box.x + indent, top + number * step, line, self.font, colour, self.bold)

    def attributes(self, view: ViewState) -> dict[str, str | bool]:
        return {"text": self.text, **({"class": "android.widget.Button"} if self.on_tap else {})}


@dataclass(eq=False)
class Icon(Widget):
    android_class = "android.widget.ImageView"

    name: str
    _: KW_ONLY
    side: float = 24
    colour: str = "muted"

    def measure(self, room: float) -> Size:
        return self.side, self.side

    def paint(self, painter: Painter, box: Box, view: ViewState) -> None:
        painter.icon(*box.centre, self.name, self.side, self.colour if self.enabled else "disabled")

    def attributes(self, view: ViewState) -> dict[str, str | bool]:
        return {"class": "android.widget.ImageButton"} if self.on_tap else {}


@dataclass(eq=False)
class Canvas(Widget):
    """Free drawing, such as a map. The UI tree says nothing of what is drawn."""

    clips = True

    draw: Callable[[Painter, Box], None]

    def paint(self, painter: Painter, box: Box, view: ViewState) -> None:
        self.draw(painter, box)
