"""Shows on a screenshot where an action touched it."""

import math

from PIL import Image, ImageDraw

from .. import actions

RED = (255, 0, 0)
_WHITE = (255, 255, 255)


def marked(screen: Image.Image, action: actions.Action) -> Image.Image | None:
    """A red ring at the touch point, with an arrow for a stroke. None if nothing is touched."""
    if isinstance(action, actions.Scroll):
        action = action.as_swipe(*screen.size)
    x, y = getattr(action, "x", None), getattr(action, "y", None)
    if x is None or y is None or not _near(screen, x, y):
        return None
    picture = screen.copy()
    draw = ImageDraw.Draw(picture)
    radius = max(min(screen.size) // 17, 8)  # wide and hollow, so that the label stays legible
    pen = max(radius // 7, 2)
    # A white edge keeps the mark visible on a red button.
    for colour, extra in ((_WHITE, max(pen // 3, 1)), (RED, 0)):
        if isinstance(action, actions.Swipe | actions.Drag) and _near(screen, action.x2, action.y2):
            _arrow(draw, (x, y), (action.x2, action.y2), radius, colour, pen + 2 * extra)
        draw.circle((x, y), radius + extra, outline=colour, width=pen + 2 * extra)
    return picture


def _near(screen: Image.Image, x: int, y: int) -> bool:
    return max(abs(x), abs(y)) < 4 * max(screen.size)


def _arrow(
    draw: ImageDraw.ImageDraw,
    start: tuple[int, int],
    end: tuple[int, int],
    head: int,
    colour: tuple[int, int, int],
    pen: int,
) -> None:
    if start == end:
        return
    back = math.atan2(start[1] - end[1], start[0] - end[0])
    left, right = (
        (end[0] + head * math.cos(back + turn), end[1] + head * math.sin(back + turn))
        for turn in (0.5, -0.5)
    )
    draw.line([start, end], colour, pen)
    draw.line([left, end, right], colour, pen, joint="curve")
