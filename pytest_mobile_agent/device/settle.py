"""Waiting for the screen to stop changing, by looking at it."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from ..specs.profiles import PhoneSettings
from ..vision.compare import differs
from ..vision.frame import Frame

_PAUSE_SECONDS = 0.02
_LEAST_LOOKS = 3  # a phone that takes seconds over a capture still gets to show that it is still


@dataclass(frozen=True)
class Sight:
    frame: Frame
    settled: bool  # False when time ran out first, as with a playing video


def settle(capture: Callable[[], Frame], settings: PhoneSettings) -> Sight:
    deadline = time.monotonic() + settings.settle_timeout_ms / 1000
    still = capture()
    if settings.settle_quiet_ms == 0:
        return Sight(still, True)
    # A capture shows some unknown moment while it ran. So stillness is counted from the end of
    # the first capture that showed this picture to the start of the latest.
    still_since, looks, took = time.monotonic(), 1, 0.0
    while True:
        # A look that began too early to count would only delay the one that does.
        left = still_since + settings.settle_quiet_ms / 1000 - time.monotonic()
        time.sleep(max(left, 0) if left < took + _PAUSE_SECONDS else _PAUSE_SECONDS)
        started, frame, looks = time.monotonic(), capture(), looks + 1
        took = time.monotonic() - started
        if differs(still.image, frame.image, settings.status_bar_px):
            still, still_since = frame, time.monotonic()
        elif started - still_since >= settings.settle_quiet_ms / 1000:
            return Sight(frame, True)
        if time.monotonic() >= deadline and looks >= _LEAST_LOOKS:
            return Sight(frame, False)
