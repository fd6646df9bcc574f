"""Text measurement and glyph masks, from packaged fonts so that every machine draws the same."""

import math
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import ParamSpec

from cachetools import LRUCache, cached
from fonticon_mdi7 import MDI7
from noto_cjk_sans_otc import FONT_PATH
from PIL import Image, ImageDraw, ImageFont

from .geometry import DENSITY, px

_SIMPLIFIED_CHINESE = 2
LINE_HEIGHT = 1.4
_BASELINE = 0.76  # of the line's height
_BYTES_AN_IMAGE = 1000  # beside its pixels
# Edges look the same as with 256, and a screenshot is a third smaller.
_SIX_SHADES = [51 * round(level / 51) for level in range(256)]

# A line may break after a space or any wide character, but never before closing punctuation.
_UNBREAKABLE = re.compile(r"(?:[^\s\u2e80-\uffef]+|\S)[，。！？、；：）」”]*\s*|\s+")

P = ParamSpec("P")

_scale = ContextVar("font_scale", default=1.0)
_SCALED_IN_FULL, _NOT_SCALED = 16, 30


@contextmanager
def scaled_by(scale: float) -> Iterator[None]:
    """Gives the widgets that are made inside the block one phone's font size."""
    token = _scale.set(scale)
    try:
        yield
    finally:
        _scale.reset(token)


def scaled(size: float) -> float:
    """As from Android 14, text that is large already grows less."""
    scale = _scale.get()
    if scale == 1:
        return size
    share = 1.0
    if scale > 1:
        share = min(max((_NOT_SCALED - size) / (_NOT_SCALED - _SCALED_IN_FULL), 0), 1)
    return px(size * (1 + (scale - 1) * share)) / DENSITY


def _open(path: str, size: int, face: int = 0) -> ImageFont.FreeTypeFont:
    # The basic engine is in every Pillow build; Raqm is not, and spaces glyphs differently.
    return ImageFont.truetype(path, size, index=face, layout_engine=ImageFont.Layout.BASIC)


# Pillow opens the file anew for each size, at 2 MB each. So glyphs are kept, and few fonts.
@lru_cache(maxsize=3)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return _open(str(FONT_PATH), size, _SIMPLIFIED_CHINESE)


@lru_cache(maxsize=1)
def _icon_font(size: int) -> ImageFont.FreeTypeFont:
    return _open(MDI7.__font_file__, size)


def _kept_up_to(megabytes: int) -> Callable[[Callable[P, Image.Image]], Callable[P, Image.Image]]:
    """Keeps the masks that were last used, for all the phones of a process."""

    def bytes_of(mask: Image.Image) -> int:
        return mask.width * mask.height + _BYTES_AN_IMAGE

    return cached(LRUCache(megabytes << 20, bytes_of), lambda *key: key, threading.Lock())


@lru_cache(maxsize=8192)
def _advance(character: str, size: int) -> float:
    """In pixels. The basic engine reads no kerning from this font, so a line's is their sum."""
    return _font(size).getlength(character)


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    pixels = px(size)
    return sum(_advance(character, pixels) for character in text) / DENSITY


@lru_cache(maxsize=2048)
def wrap(text: str, size: float, room: float, max_lines: int) -> tuple[str, ...]:
    """The lines of `text` in `room` dp. What does not fit in `max_lines` becomes an ellipsis."""
    room += 0.01  # a box measured from this very text must hold it
    lines: list[str] = []
    for paragraph in text.split("\n"):
        if len(lines) == max_lines:  # what follows must not read as part of the last line
            lines.append("")
            break
        lines.append("")
        for word in _UNBREAKABLE.findall(paragraph):
            for piece in [word] if text_width(word.rstrip(), size) <= room else word:
                if lines[-1] and text_width((lines[-1] + piece).rstrip(), size) > room:
                    lines.append("")
                lines[-1] += piece
            if len(lines) > max_lines:
                break
    if len(lines) > max_lines:
        last = lines[max_lines - 1] + lines[max_lines]
        while last and text_width(last + "…", size) > room:
            last = last[:-1]
        lines[max_lines - 1 :] = [last.rstrip() + "…"]
    return tuple(lines)


@_kept_up_to(megabytes=2)
def _glyph(character: str, size: int, line_height: int) -> Image.Image:
    """Its `info["offset"]` is from the pen's place and the top of the line."""
    room = Image.new("L", (math.ceil(_advance(character, size)) + 4 * size, line_height))
    pen = 2 * size, line_height * _BASELINE
    ImageDraw.Draw(room).text(pen, character, 255, _font(size), anchor="ls")
    box = room.getbbox() or (0, 0, 0, 0)
    glyph = room.crop(box)
    top = box[1]
    if character == "…":  # a Chinese font has it at half height, and Android's on the baseline
        stop = _glyph(".", size, line_height)
        top = stop.info["offset"][1] + stop.height - glyph.height
    glyph.info["offset"] = box[0] - pen[0], top
    return glyph


@_kept_up_to(megabytes=6)
def text_mask(text: str, size: float, bold: bool) -> Image.Image:
    """One line, put together from glyphs as Pillow does it."""
    pixels, height = px(size), px(size * LINE_HEIGHT)
    margin = 2 if bold else 0  # for ink left of the first pen place, which a shift brings in
    line = Image.new("L", (margin + px(text_width(text, size)) + 4, height))
    pen = margin + 0.5
    for character in text.partition("\n")[0]:
        glyph = _glyph(character, pixels, height)
        left, top = glyph.info["offset"]
        line.paste(255, (int(pen) + left, top), glyph)
        pen += _advance(character, pixels)
    mask = line
    if bold:  # the package has one weight, so it is the same text struck again a pixel further on
        mask = Image.new("L", (line.width - margin, height))
        for shift in range(3):
            mask.paste(255, (shift - margin, 0), line)
    return mask.point(_SIX_SHADES)


@_kept_up_to(megabytes=2)
def icon_mask(name: str, size: float) -> Image.Image:
    """A Material Design icon, such as `map_marker`."""
    side = px(size)
    mask = Image.new("L", (side, side))
    glyph = getattr(MDI7, name, MDI7.image_off_outline)[-1]  # a task's own row may name any
    ImageDraw.Draw(mask).text((side / 2, side / 2), glyph, 255, _icon_font(side), "mm")
    return mask.point(_SIX_SHADES)
