"""Layout is in dp, of three pixels. The screen is 360x800, unless `wm size` changes a phone's."""

import math
from typing import NamedTuple

DENSITY = 3
SCREEN_PIXELS = (1080, 2400)
FILL = math.inf  # as a width, or as a height in a Stack: all the room that there is

Pixels = tuple[int, int, int, int]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def empty(self) -> bool:
        return self.w <= 0 or self.h <= 0

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def within(self, other: "Box") -> "Box":
        left, top, width, height = other
        x, y = max(self.x, left), max(self.y, top)
        right, bottom = min(self.x + self.w, left + width), min(self.y + self.h, top + height)
        return Box(x, y, right - x, bottom - y)

    def overlaps(self, other: "Box") -> bool:
        """Whether `within` is not empty, at a third of its cost."""
        (x, y, w, h), (left, top, width, height) = self, other
        right, bottom = left + width, top + height
        down = top < y + h and y < bottom and y < y + h and top < bottom
        return down and left < x + w and x < right and x < x + w and left < right

    def centred(self, w: float, h: float) -> "Box":
        return Box(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)

    def thousandths(self, x: float, y: float) -> tuple[int, int]:
        """How far across and down the box the point is."""
        return round(1000 * (x - self.x) / self.w), round(1000 * (y - self.y) / self.h)

    def pixels(self) -> Pixels:
        x, y, w, h = self
        return px(x), px(y), px(x + w), px(y + h)


SCREEN = Box(0, 0, 360, 800)
EVERYWHERE = Box(0, 0, 10_000, 10_000)


def px(dp: float) -> int:
    return round(dp * DENSITY)
