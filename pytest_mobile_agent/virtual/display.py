"""Turns the windows into pixels, and keeps the last frame until something on it changes."""

import struct
import time
from typing import TYPE_CHECKING

from PIL import Image

from ..vision.png import to_png
from .ui.geometry import SCREEN, SCREEN_PIXELS
from .ui.paint import Painter, Stroke, rasterise

if TYPE_CHECKING:
    from .android import Android

_RGBA_8888, _SRGB = 1, 1
_BLINK_SECONDS = 0.5


class Display:
    def __init__(self) -> None:
        self._strokes: list[Stroke] = []
        self._frame: Image.Image | None = None
        self._png = b""

    def frame(self, android: "Android") -> Image.Image:
        self._repaint(android)
        self._frame = self._frame or rasterise(self._strokes)
        return self._frame

    def png(self, android: "Android") -> bytes:
        """The pixels, a hundred times the size, are not kept for it."""
        self._repaint(android)
        self._png = self._png or to_png(self._frame or rasterise(self._strokes))
        return self._png

    def _repaint(self, android: "Android") -> None:
        strokes = _paint(android) if android.windows.awake else []
        if strokes != self._strokes:
            self._strokes, self._frame, self._png = strokes, None, b""

    def raw(self, android: "Android") -> bytes:
        header = struct.pack("<4I", *SCREEN_PIXELS, _RGBA_8888, _SRGB)
        return header + self.frame(android).tobytes("raw", "RGBX")


def _paint(android: "Android") -> list[Stroke]:
    windows, profile = android.windows, android.profile
    if profile.blinking_cursor:
        windows.front.view.cursor_lit = int(time.monotonic() / _BLINK_SECONDS) % 2 == 0
    painter = Painter(dark=android.is_on("ui_night_mode"))
    for layer in windows.layers():
        painter.clip = SCREEN
        if layer.screen and layer.screen.floating:
            painter.rect(SCREEN, "#000000", opacity=0.4)
        elif layer.screen:
            painter.rect(SCREEN, layer.screen.backdrop)
        layer.root.paint(painter)
    elapsed_ms = (time.monotonic() - windows.opened_at) * 1000
    if elapsed_ms < profile.animation_ms:
        painter.clip = SCREEN
        curtain = SCREEN._replace(w=SCREEN.w * (1 - elapsed_ms / profile.animation_ms))
        painter.rect(curtain, "#000000", opacity=0.3)
    return painter.strokes
