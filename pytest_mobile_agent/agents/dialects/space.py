"""From a model's coordinates to pixels of the screenshot."""

import math
from collections.abc import Callable
from dataclasses import dataclass

Size = tuple[int, int]


def _truncated(value: float, units: int, pixels: int) -> int:
    return int(value / units * pixels)  # in upstream's order: another can differ by a pixel


@dataclass(frozen=True)
class Space:
    """`units` across and down stand for `pixels`. `rule(value, units, pixels)` maps one axis."""

    units: Size
    pixels: Size
    rule: Callable[[float, int, int], int] = _truncated

    def to_pixels(self, x: float, y: float) -> tuple[int, int]:
        return (
            self.rule(x, self.units[0], self.pixels[0]),
            self.rule(y, self.units[1], self.pixels[1]),
        )

    def from_pixels(self, x: int, y: int) -> list[float]:
        """Whole units, or hundredths where the screen is one unit."""
        digits = 2 if self.units == (1, 1) else None
        return [round(at * self.units[n] / self.pixels[n], digits) for n, at in enumerate((x, y))]


def smart_resize(size: Size, factor: int, min_pixels: int, max_pixels: int) -> Size:
    """The size that a Qwen-VL image processor gives a picture."""
    width, height = (max(round(side / factor), 1) for side in size)
    area = width * height * factor**2
    if area > max_pixels:
        scale = math.sqrt(size[0] * size[1] / max_pixels)
        width, height = (max(math.floor(side / scale / factor), 1) for side in size)
    elif area < min_pixels:
        scale = math.sqrt(min_pixels / (size[0] * size[1]))
        width, height = (math.ceil(side * scale / factor) for side in size)
    return width * factor, height * factor
