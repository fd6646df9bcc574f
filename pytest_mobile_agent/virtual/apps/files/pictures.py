"""Drawing any picture file."""

import io
from functools import lru_cache

from PIL import Image

from ...ui import Box, Painter
from ...ui.geometry import Pixels
from ...ui.paint import Stroke

_MOST_PIXELS, _LONGEST_SIDE, _COLOURS = 50_000_000, 2048, 24
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


@lru_cache(maxsize=16)
def decoded(data: bytes) -> Image.Image | None:
    """None for what is not a picture, or is too large."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > _MOST_PIXELS:
                return None
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            return image.convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


@lru_cache(maxsize=24)
def _in_few_colours(data: bytes, whole: Pixels, shown: Pixels) -> Image.Image:
    image = decoded(data)
    assert image is not None
    across, down = image.width / (whole[2] - whole[0]), image.height / (whole[3] - whole[1])
    left, top, right, bottom = shown
    part = (
        left * across,
        top * down,
        min(right * across, image.width),
        min(bottom * down, image.height),
    )
    scaled = image.resize((right - left, bottom - top), Image.Resampling.BILINEAR, part)
    return scaled.quantize(_COLOURS, Image.Quantize.FASTOCTREE)


def _where_it_is(index: int, data: bytes, whole: Pixels, shown: Pixels) -> Image.Image:
    image = _in_few_colours(data, whole, shown)
    indexes = Image.frombytes("L", image.size, image.tobytes())
    return indexes.point([255 if each == index else 0 for each in range(256)])


def draw(painter: Painter, data: bytes, box: Box) -> None:
    """Stretched over `box`. A stroke has one colour, so there is one for each of a few."""
    left, top, right, bottom = box.pixels()
    area = box.within(painter.clip).pixels()
    if area[0] >= area[2] or area[1] >= area[3]:
        return
    whole = 0, 0, right - left, bottom - top
    shown = area[0] - left, area[1] - top, area[2] - left, area[3] - top
    palette = bytes(_in_few_colours(data, whole, shown).getpalette() or ())[: 3 * _COLOURS]
    for index in range(len(palette) // 3):
        colour = "#" + palette[3 * index : 3 * index + 3].hex()
        mask = _where_it_is if index else None  # the first is the ground for the rest
        painter.strokes.append(Stroke(area, area, colour, mask, (index, data, whole, shown)))


def fitted(image: Image.Image, box: Box, zoom: float = 1) -> Box:
    scale = zoom * min(box.w / image.width, box.h / image.height)
    return box.centred(image.width * scale, image.height * scale)
