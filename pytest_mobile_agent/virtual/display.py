"""The phone's display: from windows to strokes, and from strokes to pixels or a PNG."""

import io
import struct
import time
from collections import deque
from contextlib import suppress
from functools import lru_cache
from weakref import WeakValueDictionary, ref

from PIL import Image

from ..vision.frame import Frame, cached
from ..vision.png import Band, band_boxes, band_of, from_bands
from .android import Android
from .assistant.app import assistant_of
from .system import moving
from .ui.geometry import DENSITY, Pixels
from .ui.paint import Painter, Stroke, picture_in, rasterise

_RGBA_8888, _SRGB = 1, 1
_BLINK_SECONDS = 0.5
_RECENT_FRAMES = 32  # of about 200 KB each

Strokes = tuple[Stroke, ...]

# These are shared by all the phones of a process, whose memory must not grow with their number.
_latest_pixels: deque[tuple["DrawnFrame", Image.Image]] = deque(maxlen=1)


class DrawnFrame(Frame):
    """A frame that is kept as its strokes. Its pixels, 300 times the size, are drawn on demand."""

    def __init__(self, strokes: Strokes, size: tuple[int, int]) -> None:
        self.strokes, self.size = strokes, size

    @property
    def _drawn(self) -> Image.Image | None:
        return next((pixels for frame, pixels in list(_latest_pixels) if frame is self), None)

    @property
    def image(self) -> Image.Image:
        if not (pixels := self._drawn):
            pixels = rasterise(self.strokes, (0, 0, *self.size), _spare_pixels())
            _latest_pixels.append((self, pixels))
        return pixels

    def own_pixels(self) -> Image.Image:
        pixels = self._drawn
        return pixels.copy() if pixels else rasterise(self.strokes, (0, 0, *self.size))

    def crop(self, box: Pixels) -> Image.Image:
        return rasterise(self.strokes, box)

    @cached
    def png(self) -> bytes:
        return from_bands(self.size, map(self._band, band_boxes(self.size)))

    def _band(self, box: Pixels) -> Band:
        _, top, _, bottom = box
        strokes = tuple(
            each for each in self.strokes if each.clip[1] < bottom and each.clip[3] > top
        )
        place = _place_for_band(strokes, box) if _can_be_keys(strokes) else []
        if not place:
            pixels = self._drawn  # among many phones it has mostly made way for another's
            place.append(band_of(pixels.crop(box) if pixels else rasterise(strokes, box)))
        return place[0]

    def compact(self) -> Frame:
        return self

    def is_known_to_equal(self, other: Frame) -> bool:
        if isinstance(other, DrawnFrame):
            return self is other or (self.size, self.strokes) == (other.size, other.strokes)
        return False

    def likely_changes(self, other: Frame) -> list[Pixels]:
        if isinstance(other, DrawnFrame):
            with suppress(TypeError):  # a picture among the strokes
                return sorted(each.clip for each in {*self.strokes} ^ {*other.strokes})
        return []


def _spare_pixels() -> Image.Image | None:
    """Gives up the latest frame's pixels. Their memory can be drawn on, if nobody holds them."""
    try:
        pixels = _latest_pixels.pop()[1]
    except IndexError:
        return None
    same_memory, held = pixels._new(pixels.im), ref(pixels)
    del pixels
    return same_memory if held() is None else None


@lru_cache(maxsize=512)
def _place_for_band(strokes: Strokes, box: Pixels) -> list[Band]:
    return []


_frames = WeakValueDictionary[tuple[Strokes, tuple[int, int]], DrawnFrame]()


def _can_be_keys(strokes: Strokes) -> bool:
    """Whether there is no picture among them, which has no hash and would fill a cache."""
    try:
        hash(strokes)
    except TypeError:
        return False
    return True


class Display:
    """Gives the present frame, which stays the same object until something on it changes."""

    def __init__(self) -> None:
        self._shown: tuple[Strokes, tuple[int, int], Frame] | None = None
        self._recent = deque[Frame](maxlen=_RECENT_FRAMES)  # which keeps them in `_frames`

    def capture(self, android: Android) -> Frame:
        android.windows.catch_up(picture=True)
        strokes = tuple(_paint(android) if android.windows.awake else ())
        size = android.screen_pixels
        if not self._shown or self._shown[:2] != (strokes, size):
            self._shown = strokes, size, _frame_of(strokes, android)
            if _can_be_keys(strokes) and not android.page_only:
                self._recent.append(self._shown[2])
        return self._shown[2]

    def frame(self, android: Android) -> Image.Image:
        return self.capture(android).image

    def png(self, android: Android) -> bytes:
        return self.capture(android).png

    def raw(self, android: Android) -> bytes:
        pixels, data = self.frame(android), io.BytesIO()
        data.write(struct.pack("<4I", *android.screen_pixels, _RGBA_8888, _SRGB))
        for box in band_boxes(pixels.size):  # all at once would take two more copies
            data.write(pixels.crop(box).tobytes("raw", "RGBX"))
        return data.getvalue()


def _frame_of(strokes: Strokes, android: Android) -> Frame:
    if not android.page_only:
        frame = DrawnFrame(strokes, android.screen_pixels)
        return _frames.setdefault((strokes, frame.size), frame) if _can_be_keys(strokes) else frame
    if strokes and (page := picture_in(strokes[-1])):  # with no dialog over it
        return Frame(page)
    return Frame(rasterise(strokes, android.screen_box.pixels()).reduce(DENSITY))


def _paint(android: Android) -> list[Stroke]:
    windows, profile = android.windows, android.profile
    if profile.blinking_cursor:
        windows.front.view.cursor_lit = int(time.monotonic() / _BLINK_SECONDS) % 2 == 0
    painter = Painter(dark=android.is_on("ui_night_mode"))
    painter.traffic = moving.tick() if profile.moving else None
    screen = android.screen_box
    for layer in windows.layers():
        painter.clip = screen
        if layer.screen and layer.screen.floating:
            painter.rect(screen, "#000000", opacity=0.4)
        elif layer.screen:
            painter.rect(screen, layer.screen.backdrop)
        layer.root.paint(painter)
    if assistant := assistant_of(android):
        painter.clip = screen
        assistant.paint_overlay(painter)
    elapsed_ms = (time.monotonic() - windows.opened_at) * 1000
    if elapsed_ms < profile.animation_ms:
        painter.clip = screen
        curtain = screen._replace(w=screen.w * (1 - elapsed_ms / profile.animation_ms))
        painter.rect(curtain, "#000000", opacity=0.3)
    return painter.strokes
