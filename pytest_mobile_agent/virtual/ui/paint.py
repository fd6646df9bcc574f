"""Widgets paint into a list of strokes. Equal lists give equal pixels, so a frame is drawn once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from . import fonts
from .geometry import EVERYWHERE, Box, Pixels, px

# A colour is one of these roles, as (light, dark), or else a literal such as "#1a73e8".
ROLES = {
    "surface": ("#fbfaff", "#121318"),
    "container": ("#eceef6", "#23252c"),
    "card": ("#ffffff", "#2c2f37"),
    "text": ("#1a1b20", "#e3e2e9"),
    "muted": ("#5b5e68", "#a9abb6"),
    "disabled": ("#a9abb3", "#5b5e68"),
    "line": ("#d6d8e0", "#3c3f48"),
    "primary": ("#2458c6", "#aec6ff"),
    "on_primary": ("#ffffff", "#0a2f72"),
    "tint": ("#d9e2ff", "#27406f"),
    "danger": ("#ba1a1a", "#ffb4ab"),
}
_SMOOTHING = 4
_LARGE_RADIUS = 150
_LARGE_CARD = 20_000  # pixels
_CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))  # whether each is on the right, and low


class Stroke(NamedTuple):
    """`colour` through the mask that `mask(*shape)` makes, or over the whole area.

    Without a colour, what `mask` makes is a picture.
    """

    area: Pixels
    clip: Pixels
    colour: str
    mask: Callable[..., Image.Image] | None = None
    shape: tuple[Any, ...] = ()


class Painter:
    def __init__(self, *, dark: bool) -> None:
        self.dark = dark
        self.traffic: int | None = None  # with a number, maps show the traffic of that moment
        self.clip = EVERYWHERE
        self.strokes: list[Stroke] = []

    def rect(self, box: Box, colour: str, radius: float = 0, opacity: float = 1) -> None:
        left, top, right, bottom = area = box.pixels()
        if radius == 0 and opacity == 1:
            self._add(area, colour, None)
        else:
            self._add(area, colour, _rounded, right - left, bottom - top, px(radius), opacity)

    def outline(self, box: Box, colour: str, radius: float = 0, width: float = 1) -> None:
        left, top, right, bottom = area = box.pixels()
        self._add(area, colour, _outline, right - left, bottom - top, px(radius), px(width))

    def circle(self, x: float, y: float, radius: float, colour: str, opacity: float = 1) -> None:
        self.rect(Box(x - radius, y - radius, 2 * radius, 2 * radius), colour, radius, opacity)

    def line(self, points: Sequence[tuple[float, float]], colour: str, width: float = 1) -> None:
        xs, ys = [px(x) for x, _ in points], [px(y) for _, y in points]
        margin = px(width)
        area = min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
        left, top, right, bottom = _overlap(area, self.clip.pixels())
        path = tuple((x - left, y - top) for x, y in zip(xs, ys, strict=True))
        self._add(
            (left, top, right, bottom), colour, _line, right - left, bottom - top, path, margin
        )

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = "text", bold: bool = False
    ) -> None:
        """One line, with its top left corner at (x, y)."""
        width, height = px(fonts.text_width(text, size)) + 4, px(size * fonts.LINE_HEIGHT)
        area = px(x), px(y), px(x) + width, px(y) + height
        self._add(area, colour, fonts.text_mask, text, size, bold)

    def icon(self, x: float, y: float, name: str, size: float = 24, colour: str = "text") -> None:
        """An icon centred on (x, y)."""
        left, top = px(x - size / 2), px(y - size / 2)
        self._add((left, top, left + px(size), top + px(size)), colour, fonts.icon_mask, name, size)

    def picture(self, box: Box, image: Image.Image) -> None:
        left, top, right, bottom = area = box.pixels()
        self._add(area, "", _stretched, image, right - left, bottom - top)

    def shrunk(self, strokes: Sequence[Stroke], x: float, y: float, scale: float) -> None:
        """What another painter drew, made smaller, with its top left corner at (x, y)."""

        def moved(edges: Pixels) -> Pixels:
            left, top, right, bottom = (round(edge * scale) for edge in edges)
            return left + px(x), top + px(y), right + px(x), bottom + px(y)

        for area, clip, colour, mask, shape in strokes:
            left, top, right, bottom = area = moved(area)
            clip = _overlap(moved(clip), self.clip.pixels())
            if clip[0] < clip[2] and clip[1] < clip[3]:
                small = (right - left, bottom - top, mask, *shape)
                self.strokes.append(Stroke(area, clip, colour, mask and _resized, small))

    def _add(
        self, area: Pixels, colour: str, mask: Callable[..., Image.Image] | None, *shape: Any
    ) -> None:
        left, top, right, bottom = clip = _overlap(area, self.clip.pixels())
        if left < right and top < bottom:
            literal = ROLES[colour][self.dark] if colour in ROLES else colour
            self.strokes.append(Stroke(area, clip, literal, mask, shape))


def picture_in(stroke: Stroke) -> Image.Image | None:
    return stroke.shape[0] if stroke.mask is _stretched else None


def rasterise(
    strokes: Sequence[Stroke], part: Pixels, spare: Image.Image | None = None
) -> Image.Image:
    """The pixels of that part of the screen. They are drawn over `spare`, if it has the size."""
    x, y = part[:2]
    mask: Image.Image | None
    covers = [n for n, s in enumerate(strokes) if not s.mask and _overlap(s.clip, part) == part]
    ground = strokes[covers[-1]].colour if covers else 0
    size = part[2] - x, part[3] - y
    frame = spare if spare and spare.size == size else Image.new("RGB", size, ground)
    if frame is spare:
        frame.paste(ground, (0, 0, *size))
    for stroke in strokes[covers[-1] + 1 :] if covers else strokes:
        for area, clip, colour, make_mask, shape in _in_pieces(stroke):
            left, top, right, bottom = clip = _overlap(clip, part)
            if left >= right or top >= bottom:
                continue
            shown = left - area[0], top - area[1], right - area[0], bottom - area[1]
            if make_mask is _rounded:  # it can be as large as the screen, and is not kept
                mask = _part_of_rounded(shown, *shape)
            else:
                mask = make_mask(*shape) if make_mask else None
                if mask is not None and clip != area:
                    mask = mask.crop(shown)
            place = left - x, top - y, right - x, bottom - y
            if mask is not None and not colour:
                frame.paste(mask, place)
            else:
                frame.paste(colour, place, mask)
    return frame


def _in_pieces(stroke: Stroke) -> list[Stroke]:
    """An opaque card as plain rectangles and corners, which is far quicker than through a mask."""
    if stroke.mask is not _rounded or stroke.shape[3] != 1:
        return [stroke]
    (left, top, right, bottom), (width, height, radius, _) = stroke.area, stroke.shape
    if width * height < _LARGE_CARD:
        return [stroke]
    r = min(radius, width // 2, height // 2)
    plain = [
        (left + r, top, right - r, top + r),
        (left, top + r, right, bottom - r),
        (left + r, bottom - r, right - r, bottom),
    ]
    pieces = [Stroke(area, _overlap(area, stroke.clip), stroke.colour) for area in plain]
    for is_right, is_low in _CORNERS:
        x, y = (right - r if is_right else left), (bottom - r if is_low else top)
        area, shape = (x, y, x + r, y + r), (r, 255, is_right, is_low)
        pieces.append(Stroke(area, _overlap(area, stroke.clip), stroke.colour, _corner, shape))
    return pieces


def _overlap(a: Pixels, b: Pixels) -> Pixels:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def _stretched(image: Image.Image, width: int, height: int) -> Image.Image:
    return image.resize((width, height), Image.Resampling.NEAREST)


def _resized(width: int, height: int, mask: Callable[..., Image.Image], *shape: Any) -> Image.Image:
    return mask(*shape).resize((width, height), Image.Resampling.BOX)


@lru_cache(maxsize=256)
def _corner(r: int, level: int, right: int, low: int) -> Image.Image:
    """A quarter of a disc."""
    smoothing = _SMOOTHING if r < _LARGE_RADIUS else 2
    side = r * smoothing
    corner, x, y = Image.new("L", (side, side)), -right * side, -low * side
    ImageDraw.Draw(corner).ellipse((x, y, x + 2 * side - 1, y + 2 * side - 1), level)
    return corner.reduce(smoothing)


def _rounded(width: int, height: int, radius: int, opacity: float = 1) -> Image.Image:
    return _part_of_rounded((0, 0, width, height), width, height, radius, opacity)


def _part_of_rounded(
    part: Pixels, width: int, height: int, radius: int, opacity: float
) -> Image.Image:
    left, top, right, bottom = part
    level = round(255 * opacity)
    r = min(radius, width // 2, height // 2)
    mask = Image.new("L", (right - left, bottom - top), level)
    for is_right, is_low in _CORNERS if r > 0 else ():
        x, y = (width - r if is_right else 0), (height - r if is_low else 0)
        if x < right and left < x + r and y < bottom and top < y + r:
            mask.paste(_corner(r, level, is_right, is_low), (x - left, y - top))
    return mask


def _outline(width: int, height: int, radius: int, thickness: int) -> Image.Image:
    mask = _rounded(width, height, radius)
    inner = _rounded(width - 2 * thickness, height - 2 * thickness, max(radius - thickness, 0))
    mask.paste(0, (thickness, thickness), inner)
    return mask


def _line(
    width: int, height: int, path: tuple[tuple[int, int], ...], thickness: int
) -> Image.Image:
    slanted = any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(path))
    scale = 2 if slanted else 1
    mask = Image.new("L", (width * scale, height * scale))
    scaled = [(x * scale, y * scale) for x, y in path]
    ImageDraw.Draw(mask).line(scaled, 255, thickness * scale, joint="curve")
    return mask.reduce(scale)
