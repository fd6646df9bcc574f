"""Screenshots. A capture that failed is an error that says why, never a black picture."""

import re
import struct
import time
from collections.abc import Callable

from PIL import Image

from ..errors import LinkError, PhoneError
from ..vision.frame import Frame
from .system import System

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RAW_LAYOUTS = {1: ("RGBX", 4), 2: ("RGBX", 4), 3: ("RGB", 3), 4: ("BGR;16", 2), 5: ("BGRX", 4)}
_ATTEMPTS = 3


class ScreenOff(PhoneError):
    pass


class SecureScreen(PhoneError):
    pass


class Camera:
    def __init__(self, system: System, method: str) -> None:
        self._system = system
        self._method = method
        self._display = ""

    @property
    def method(self) -> str:
        """png or raw. Which is faster depends on the phone's processor and on the link."""
        if self._method == "auto":
            seconds = {"png": self._time(self._png), "raw": self._time(self._raw)}
            if min(seconds.values()) == float("inf"):
                return "png"  # nothing can be captured just now; ask again next time
            self._method = min(seconds, key=lambda name: seconds[name])
        return self._method

    def capture(self) -> Frame:
        problem = ""
        for attempt in range(_ATTEMPTS):
            try:
                frame = self._raw() if self.method == "raw" and not attempt else self._png()
            except ValueError as error:
                self._raise_if_hidden()
                problem = str(error)
                continue
            if frame.is_black:
                self._raise_if_hidden()
                return self._lit_display() or frame
            return frame
        raise PhoneError(f"{self._system.link.serial} gave no screenshot: {problem}")

    def _time(self, capture: Callable[[], Frame]) -> float:
        started = time.perf_counter()
        try:
            # The record needs a PNG, so a raw frame is charged for making one.
            usable = capture().png
        except (ValueError, LinkError):
            usable = b""
        return time.perf_counter() - started if usable else float("inf")

    def _screencap(self, flags: str) -> bytes:
        result = self._system.run(f"screencap{self._display}{flags}", repeatable=True)
        if result.status or not result.output:
            raise ValueError(result.complaint if result.status else "it sent no data")
        return result.output

    def _png(self) -> Frame:
        data = self._screencap(" -p")
        # Warnings can come before the picture.
        if (start := data.find(_PNG_SIGNATURE)) < 0:
            raise ValueError(f"it sent {data[:200]!r} instead of a picture")
        return Frame.decode(data[start:])

    def _raw(self) -> Frame:
        data = self._screencap(" 2>/dev/null")
        width, height, layout = struct.unpack_from("<3I", data.ljust(12))
        mode, depth = _RAW_LAYOUTS.get(layout, ("", 0))
        header = len(data) - width * height * depth
        if not (mode and width and height) or header not in (12, 16):  # old builds: no colour space
            raise ValueError("it sent a raw frame of an unknown form")
        return Frame(Image.frombytes("RGB", (width, height), data[header:], "raw", mode))

    def _raise_if_hidden(self) -> None:
        serial = self._system.link.serial
        if not self._system.is_awake():
            raise ScreenOff(f"The screen of {serial} is off.")
        windows = self._system.read("dumpsys window windows")
        for window in re.split(r"\n\s*Window #\d+ ", windows)[1:]:
            if re.search(r"\bfl=.*\bSECURE\b", window) and "isOnScreen=true" in window:
                raise SecureScreen(
                    f"{serial} shows a secure window (FLAG_SECURE), such as a password or payment "
                    f"page, which Android does not let anyone capture: {window.splitlines()[0]}"
                )

    def _lit_display(self) -> Frame | None:
        """A foldable's default display may be the one that is dark."""
        listing = self._system.run("dumpsys SurfaceFlinger --display-id", repeatable=True).stdout
        displays = re.findall(r"^Display (\d+) ", listing, re.MULTILINE)
        for display in displays if len(displays) > 1 else ():
            self._display = f" -d {display}"
            try:
                if not (frame := self._png()).is_black:
                    return frame
            except ValueError:
                continue
        self._display = ""
        return None
