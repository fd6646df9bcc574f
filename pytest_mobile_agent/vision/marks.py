"""Shows on a screenshot where an action touched it."""

import math

from PIL import Image, ImageDraw

from .. import actions
from .frame import Frame
from .png import read_reduced, to_palette_png

RED = (255, 0, 0)
_WHITE = (255, 255, 255)
_STROKES = (actions.Swipe, actions.Drag)
_SMALL_SIDE = 540
_COLOURS = 64  # with 32, a pale button or a selected row takes the colour of its page


def marked(screen: Image.Image, action: actions.Action) -> Image.Image | None:
    """A red ring at the touch point, with an arrow for a stroke. None if nothing is touched."""
    picture = screen.copy()
    return picture if _mark(picture, action) else None


def small_marked_png(frame: Frame, action: actions.Action) -> bytes:
    """The marked picture as a run folder keeps it: a fifth of the bytes, and still legible."""
    key = repr(action)
    if not (png := frame.last_marked.get(key)):
        shrink = max(min(frame.size) // _SMALL_SIDE, 1)
        small = read_reduced(frame.png, shrink) or frame.image.reduce(shrink)
        small = small.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
        _mark(small, actions.scaled(action, 1 / shrink, 1 / shrink))
        png = to_palette_png(small)
        frame.last_marked = {key: png}
    return png


def full_marked_png(screenshot: bytes, action: actions.Action) -> bytes:
    """The marked picture with every pixel of the screenshot."""
    picture = marked(Frame.decode(screenshot).image, action)
    return Frame(picture).png if picture else screenshot


def _mark(picture: Image.Image, action: actions.Action) -> bool:
    if isinstance(action, actions.Scroll):
        action = action.as_swipe(*picture.size)
    x, y = getattr(action, "x", None), getattr(action, "y", None)
    if x is None or y is None or not _near(picture, x, y):
        return False
    draw = ImageDraw.Draw(picture)
    radius = max(min(picture.size) // 17, 8)  # wide and hollow, so that the label stays legible
    pen = max(radius // 7, 2)
    # A white edge keeps the mark visible on a red button.
    for colour, extra in ((_WHITE, max(pen // 3, 1)), (RED, 0)):
        if isinstance(action, _STROKES) and _near(picture, action.x2, action.y2):
            _arrow(draw, (x, y), (action.x2, action.y2), radius, colour, pen + 2 * extra)
        draw.circle((x, y), radius + extra, outline=colour, width=pen + 2 * extra)
    return True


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
