"""What moves by itself on the screen that the agent is deciding on, such as a banner or a timer."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass

from .. import actions
from ..device import Screen, ScreenCapture
from ..errors import PhoneError
from ..vision.compare import frames_differ
from ..vision.frame import Frame
from ..vision.motion import is_banner, leave_enough, moves_between, with_moves
from ..vision.regions import Region

# Between the frames that are taken while the agent thinks. Slides last 3 to 5 s.
LOOK_PAUSES_SECONDS = (0.7, 1.0, 1.3, 1.5, 1.5, 2.0, 2.0, 2.0)
_MOVES = 3  # a toast that comes and goes has moved twice
_MOVES_OF_A_SLIDE = 2
_SLIDE_HEIGHT_SHARE = 0.08  # of the long side: taller than a snackbar
_GAPS_UNTIL_AT_REST = 3
_LEAST_REST_SECONDS = 3
_ANSWER_SECONDS = 1  # a change that may have come so soon may be the answer to the last action


@dataclass(frozen=True)
class _Seen:
    """A region, and when it was first and last seen to move."""

    region: Region
    first: float
    last: float

    def has_stopped(self, now: float) -> bool:
        gap = (self.last - self.first) / max(self.region.moves - 1, 1)
        rest = max(_GAPS_UNTIL_AT_REST * gap, _LEAST_REST_SECONDS)
        return self.region.moves > 1 and now - self.last > rest


class SelfMotion:
    """Learns the regions that move now and then. Settling finds those that never rest.

    Call `watch` when a screen is shown, `stop` when the decision comes, and `forget` when the
    screen has changed. In doubt a region is not left out: no real change may be missed.
    """

    def __init__(self, phone: Screen) -> None:
        self._phone, self._bar = phone, phone.config.status_bar_px
        self._seen: list[_Seen] = []
        self._latest: Frame | None = None
        self._early: Frame | None = None
        self._shown_at = self._latest_at = 0.0
        self._stopped = threading.Event()
        self._lock = threading.Lock()

    def watch(self, shown: ScreenCapture) -> None:
        """Takes frames in the background, from this one on."""
        self.stop()
        if self._phone.config.settle_quiet_ms:
            self._latest = self._early = shown.frame
            self._shown_at = self._latest_at = time.monotonic()
            self._stopped = threading.Event()
            threading.Thread(
                target=self._look, args=(self._stopped,), name="motion", daemon=True
            ).start()

    def stop(self) -> None:
        """Returns at once. A frame that is under way may show the action, and is not used."""
        with self._lock:
            self._stopped.set()

    def forget(self) -> None:
        self._seen = []

    def _look(self, stopped: threading.Event) -> None:
        with suppress(PhoneError):  # the step's own capture will report it
            for pause in LOOK_PAUSES_SECONDS:
                if stopped.wait(pause):
                    return
                frame = self._phone.peek()
                with self._lock:
                    if not stopped.is_set():
                        self.see(frame)

    def see(self, frame: Frame) -> None:
        """Learns from a frame, before which nobody acted."""
        earlier, self._latest, now = self._latest, frame, time.monotonic()
        if earlier is None:
            return
        if self._latest_at - self._shown_at < _ANSWER_SECONDS:
            self._early = frame
        self._latest_at = now
        if frames_differ(earlier, frame, self._bar):
            moves = moves_between(earlier.image, frame.image, self._bar)
            regions = with_moves([each.region for each in self._seen], moves) if moves else []
            self._seen = [self._timed(region, now) for region in regions]
        self._seen = [each for each in self._seen if not each.has_stopped(now)]

    def _timed(self, region: Region, now: float) -> _Seen:
        parts = [each for each in self._seen if each.region.overlaps(region)]
        if unmoved := [each for each in parts if each.region is region]:
            return unmoved[0]
        first = min(each.first for each in parts) if region.moves > 1 else now
        return _Seen(region, first, now)

    @property
    def regions(self) -> list[Region]:
        """Those that have moved often enough to be sure of."""
        if (screen := self._latest) is None:
            return []
        regions = [each.region for each in self._seen]
        sure = [each for each in regions if each.moves >= _moves_needed(each, screen)]
        return sure if leave_enough(sure, screen) else []

    def answered_late(self, shown: ScreenCapture, now: ScreenCapture) -> bool:
        """Whether the screen changed in a way that may be the doing of the last action.

        Nothing is learnt from such a change, or a slow counter would pass for a timer.
        """
        old, sure = shown.frame, self.regions
        known = (*now.moving, *sure)
        slides = [each.region for each in self._seen if _is_a_slide(each.region, old)]
        late = frames_differ(old, self._early or old, self._bar, known) or frames_differ(
            old, now.frame, self._bar, (*known, *slides)
        )
        if late:
            self._seen = [each for each in self._seen if any(each.region is one for one in sure)]
        return late

    def left_out(self, action: actions.Action, sight: ScreenCapture) -> tuple[Region, ...]:
        """What moves on `sight`, apart from regions that the action itself may change."""
        regions = (*sight.moving, *self.regions)
        if isinstance(action, actions.Type):  # a field's hint may rotate
            return tuple(each for each in regions if _is_tall(each, sight.frame))
        x, y = getattr(action, "x", None), getattr(action, "y", None)
        return tuple(each for each in regions if x is None or y is None or not each.holds((x, y)))

    def changed(self, action: actions.Action, before: ScreenCapture, after: ScreenCapture) -> bool:
        """Whether the action changed the screen. To stop what never rested is to change it."""
        stopped = [each for each in before.moving if not any(map(each.overlaps, after.moving))]
        ignore = [
            each for each in self.left_out(action, before) if not any(map(each.overlaps, stopped))
        ]
        return frames_differ(before.frame, after.frame, self._bar, ignore)


def _is_tall(region: Region, screen: Frame) -> bool:
    return region.size[1] >= _SLIDE_HEIGHT_SHARE * max(screen.size)


def _is_a_slide(region: Region, screen: Frame) -> bool:
    return is_banner(region, screen) and _is_tall(region, screen)


def _moves_needed(region: Region, screen: Frame) -> int:
    return _MOVES_OF_A_SLIDE if _is_a_slide(region, screen) else _MOVES
