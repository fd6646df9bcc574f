"""Looking again before an action, so that none is taken or scored on a screen that has gone."""

from dataclasses import replace

from .. import actions
from ..agents.base import Decision, PastStep, Traits
from ..device import Screen, ScreenCapture
from ..record.folder import EpisodeFolder
from ..record.models import Discarded, Episode
from ..vision.compare import frames_differ, replaced
from ..vision.frame import Frame
from ..vision.motion import is_banner
from .environment import new_step
from .guards.episode import Guards
from .motion import SelfMotion

MOST_DISCARDS_A_STEP = 2


class StaleScreens:
    """Notices a screen that was replaced while the agent thought.

    Call `newer` after each decision, and `discard` if it gives a screen and `asks_again`.
    """

    def __init__(
        self, traits: Traits, phone: Screen, episode: Episode, folder: EpisodeFolder, guards: Guards
    ) -> None:
        self._phone, self._episode, self._folder, self._guards = phone, episode, folder, guards
        # For an agent that reads the phone itself, only the record's picture can be out of date.
        self.asks_again = not traits.looks_for_itself
        self.motion = SelfMotion(phone)
        self._latest: tuple[ScreenCapture, ScreenCapture] | None = None  # shown, and seen since
        self._discards_left = MOST_DISCARDS_A_STEP
        self._discarded: tuple[int, PastStep] | None = None  # with its step

    @property
    def discarded(self) -> PastStep | None:
        """The decision that was last discarded at the present step."""
        index, past = self._discarded or (None, None)
        return past if index == len(self._episode.steps) else None

    def newer(self, seen: ScreenCapture, action: actions.Action) -> ScreenCapture | None:
        """The screen that has replaced `seen`. None if the decision stands."""
        if not self._phone.config.settle_quiet_ms:
            return None  # a phone whose screen changes only at an input, and at once
        now = self._phone.glance(watch=not seen.settled)
        self.motion.see(now.frame)
        if seen.settled and seen.moving:
            now = replace(now, moving=seen.moving)
            bar = self._phone.config.status_bar_px
            if replaced(seen.frame.image, now.frame.image, _touched(action), bar):
                now = self._phone.glance(watch=True)  # a placeholder may have given way to content
        self._latest = seen, now
        if not now.settled:
            return None  # it moved then and it moves now, as a video does
        if self.motion.answered_late(seen, now) and self._episode.steps:
            self._episode.steps[-1].changed = True
        if not self._is_new(seen, now, action):
            self._discards_left = MOST_DISCARDS_A_STEP
            return None
        if not self.asks_again:
            return now
        if not self._discards_left:  # and none comes back until a screen has stayed
            detail = "The screen keeps changing by itself, so this decision was taken as it is."
            self._guards.note("screen", "kept", detail)
            return None
        self._discards_left -= 1
        return self._phone.settle()

    def _is_new(self, seen: ScreenCapture, now: ScreenCapture, action: actions.Action) -> bool:
        old, new, bar = seen.frame, now.frame, self._phone.config.status_bar_px
        if old.is_known_to_equal(new):
            return False
        if not self.asks_again:
            return frames_differ(old, new, bar, (*now.moving, *self.motion.regions))
        touched = _touched(action)
        # A tap that was meant for one slide of a banner must not land on the next.
        passing = [
            each
            for each in self.motion.regions
            if not (touched and each.holds(touched) and is_banner(each, new))
        ]
        return replaced(old.image, new.image, touched, bar, (*now.moving, *passing))

    def just_before(self, shown: ScreenCapture, action: actions.Action) -> ScreenCapture:
        """The screen that the action starts from. A wait is for all that comes after `shown`."""
        if self._latest and self._latest[0] is shown and not isinstance(action, actions.Wait):
            return self._latest[1]
        return shown

    def has_stayed(self, shown: ScreenCapture, ms: int) -> bool:
        """Whether a settled screen was the same after `ms` of thinking, and so has settled anew."""
        config = self._phone.config
        if not (self._latest and self._latest[0] is shown and ms >= config.settle_quiet_ms):
            return False
        now = self._latest[1]
        if not (shown.settled and now.settled):
            return False
        return not frames_differ(shown.frame, now.frame, config.status_bar_px, shown.moving)

    def discard(self, decision: Decision, action: actions.Action, shown: Frame, ms: int) -> None:
        """Records a decision that is not taken or scored. `action` is in the phone's pixels."""
        episode, index = self._episode, len(self._episode.steps)
        self._discarded = index, PastStep(decision.action, decision.thought)
        self._guards.notice(action)
        name = f"step_{index}_discarded_{len(episode.discarded)}.png"
        made = new_step(index, replace(decision, action=action), before="", marked="")
        picture = self._folder.add_picture(name, shown.png)
        said = made.model_dump(include={"action", "thought", "raw", "tokens", "scheduler_tokens"})
        episode.discarded.append(Discarded(step=index, picture=picture, ms=ms, **said))
        detail = (
            f"The screen was replaced while the agent thought, so its {action.type} "
            "was not done and it was asked again."
        )
        self._guards.note("screen", "discarded", detail)


def _touched(action: actions.Action) -> tuple[int, int] | None:
    """The point of the control that it aims at. A swipe aims at none."""
    x, y = getattr(action, "x", None), getattr(action, "y", None)
    sweeps = isinstance(action, actions.Swipe | actions.Scroll | actions.Pinch)
    return None if sweeps or x is None or y is None else (x, y)
