"""A list row that slides left to uncover its actions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from .content import Icon, Text
from .geometry import Box
from .layout import Column
from .widget import Handler, Size, ViewState, Widget

_ACTION_WIDTH = 72
_WHITE = "#ffffff"


class SwipeAction(NamedTuple):
    icon: str
    label: str
    on_tap: Handler
    colour: str = "#d93025"


@dataclass(eq=False)
class SwipeRow(Widget):
    """`key` tells the row from the others on its screen, of which only one is open at a time."""

    android_class = "android.widget.FrameLayout"
    clips = True

    key: object
    row: Widget
    actions: Sequence[SwipeAction]

    @property
    def shown(self) -> list[Widget]:
        return [self.row]

    def measure(self, room: float) -> Size:
        return room, self.row.size(room)[1]

    def arrange(self, box: Box, view: ViewState) -> Iterator[tuple[Widget, Box]]:
        if view.swiped != self.key:
            yield self.row, box
            return
        shift = _ACTION_WIDTH * len(self.actions)
        moved = box._replace(x=box.x - shift)
        yield self.row, moved
        yield Widget(on_tap=partial(setattr, view, "swiped", None)), moved
        for number, action in enumerate(self.actions):
            left = moved.right + number * _ACTION_WIDTH
            yield _button(action, view), Box(left, box.y, _ACTION_WIDTH, box.h)

    def takes_drag(self, dx: float, dy: float) -> bool:
        return abs(dx) > abs(dy)

    def dragged(self, box: Box, x: float, dx: float, dy: float, view: ViewState) -> None:
        view.swiped = self.key if dx < 0 else None


def _button(action: SwipeAction, view: ViewState) -> Widget:
    def act() -> None:
        view.swiped = None
        action.on_tap()

    face = [Icon(action.icon, side=20, colour=_WHITE), Text(action.label, font=12, colour=_WHITE)]
    return Column(
        face, id="swipe_action", align="centre", justify="centre", bg=action.colour, on_tap=act
    )
