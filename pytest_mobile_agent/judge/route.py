"""An episode's way from screen to screen, and what its task may need the agent to look at.

What is needed never rests on what an agent is free to add, such as a note. Else a useless step
could excuse another, and raise the score. In doubt, a look is taken to be needed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..record.models import EVENT, CheckResult, Episode, Step

SCROLLS = ("scroll", "swipe")

_SAME_TOUCH_PX = 30
_TOP_EDGE_PX = 60
_UP_ARROW_PX = (180, 320)  # the top left corner, on screens up to 1440 pixels wide

# A question, a condition, a comparison, or a thing that is described and not named.
_FINDING_OUT = re.compile(
    r"[?？]|\b(?:if|whether|unless|otherwise|depending|wh(?:ich|at|o|ose|en|ere)|how|that|each"
    r"|every|all|any|same|most|least|best|worst|more|less|fewer|than|last|\w{3,}est|find|check"
    r"|look|read|see|view|compare|count|according|says?|said)\b"
    r"|如果|若|的话|否则|是否|有没有|哪|谁|什么|多少|几|吗|最|比|每|所有|那|一样|相同|看|查|找|读|按|根据|说",
    re.IGNORECASE,
)
_NEWS = re.compile(
    r"notif|shade|message|text|sms|mail|code|remind|missed|通知|消息|短信|邮件|验证码|提醒|未接",
    re.IGNORECASE,
)
_HOME_SCREEN = re.compile(r"launcher|\.home$|systemui")
_IN_MANY_PACKAGES = {"com", "org", "net", "dev", "app", "apps", "android", "google", "mobile"}
_START_OF_A_TEXT = 20  # a check's record may cut a long one short


@dataclass(frozen=True)
class Move:
    """A step that changed the screen, and where it led. None: the episode ended there."""

    step: Step
    to_screen: int | None
    to_app: str | None
    returns: bool = False  # to a screen that an earlier step saw

    @property
    def is_inferred(self) -> bool:
        """Whether only its screens are known, so that it may be any action."""
        return bool(self.step.action["type"] == "inferred")

    @property
    def scrolls(self) -> bool:
        return self.step.action["type"] in SCROLLS

    @property
    def may_scroll(self) -> bool:
        return self.scrolls or (self.is_inferred and self.step.app == self.to_app)

    @property
    def key(self) -> str:
        action = self.step.action
        return str(action["name"]).lower() if action["type"] == "key" else ""

    @property
    def goes_back(self) -> bool:
        return self.key in ("back", "home")

    @property
    def erases(self) -> bool:
        action = self.step.action
        return self.key == "delete" or bool(action.get("clear") and not action.get("text"))

    @property
    def opens_the_shade(self) -> bool:
        action = self.step.action
        if action["type"] == "swipe":
            return bool(action["y"] <= _TOP_EDGE_PX < action["y2"])
        return self.key == "notification"

    @property
    def leaves(self) -> bool:
        """Whether it is a way off a page that does nothing on that page."""
        action = self.step.action
        if action["type"] == "tap":
            return bool(action["x"] <= _UP_ARROW_PX[0] and action["y"] <= _UP_ARROW_PX[1])
        return self.goes_back or action["type"] == "open"

    def acts_like(self, other: "Move") -> bool:
        first, second = self.step.action, other.step.action
        if self.is_inferred or other.is_inferred:
            return (self.step.screen, self.to_screen) == (other.step.screen, other.to_screen)
        return first.keys() == second.keys() and all(
            abs(value - second[key]) <= _SAME_TOUCH_PX if key[0] in "xy" else value == second[key]
            for key, value in first.items()
        )

    def repeats(self, other: "Move") -> bool:
        """Whether it is the same action, from the same screen or with the same result."""
        same_place = self.step.screen == other.step.screen or self.to_screen == other.to_screen
        return same_place and self.acts_like(other)


def is_a_still_scroll(step: Step) -> bool:
    return step.action["type"] in SCROLLS and not step.changed and not step.refused


def under_a_popup(episode: Episode) -> set[int]:
    """The steps that saw a pop-up, injected or an event's, which was left for the agent."""
    latest = {each.step: each.outcome for each in episode.interventions if each.guard == "popup"}
    steps = episode.steps
    covered = set()
    firsts = [index for index, outcome in latest.items() if outcome == "injected"]
    firsts += [each.step for each in episode.interventions if each.outcome == "interrupted"]
    for first in firsts:
        for step in steps[first:]:
            covered.add(step.index)
            if step.changed:
                break
    return covered


def event_steps(episode: Episode) -> list[int]:
    """For each of the task's events, the step that it came before."""
    return [each.step for each in episode.interventions if each.guard == EVENT]


def moves_of(steps: list[Step]) -> list[Move]:
    following = [*steps[1:], None]
    first_saw = {step.screen: step.index for step in reversed(steps)}
    return [
        Move(step, after.screen, after.app, first_saw[after.screen] < step.index)
        if after
        else Move(step, None, None)
        for step, after in zip(steps, following, strict=True)
        if step.changed
    ]


def needs_looking_up(episode: Episode) -> bool:
    """Whether the task may turn on a fact that is on the phone, and not in the instruction."""
    return (
        episode.explores
        or len(episode.apps) > 1
        or bool(episode.subtasks)
        or episode.infeasible
        or bool(event_steps(episode))
        or episode.labels.get("composition") in ("transition", "deep_dive")
        or bool(_FINDING_OUT.search(episode.instruction))
        or _carried_a_fact(episode)
    )


def needs_the_shade(episode: Episode) -> bool:
    has_news = _NEWS.search(episode.instruction) or event_steps(episode)
    return bool(has_news) and needs_looking_up(episode)


def _carried_a_fact(episode: Episode) -> bool:
    """Whether a check accepted text of the agent's that the instruction does not hold."""
    accepted = [check.found for check in _walk(episode.checks) if check.passed]
    actions = (step.action for step in episode.steps)
    texts = (each["text"].strip() for each in actions if each["type"] in ("type", "answer"))
    return any(
        text[:_START_OF_A_TEXT] in found
        for text in texts
        if text.casefold() not in episode.instruction.casefold()
        for found in accepted
    )


def _walk(checks: list[CheckResult]) -> Iterator[CheckResult]:
    for check in checks:
        yield check
        yield from _walk(check.parts)


def is_of_the_task(app: str, episode: Episode) -> bool:
    """Whether the task lists this package, or its instruction names it."""
    if app in episode.apps or (episode.phone and app in episode.phone.apps):
        return True
    labels = [each for each in episode.apps if "." not in each]
    words = set(re.findall(r"[a-z]+", " ".join([episode.instruction, *labels]).lower()))
    return not words.isdisjoint(set(app.lower().split(".")) - _IN_MANY_PACKAGES)


def home_screens(episode: Episode) -> set[str | None]:
    """The apps that an agent only passes through, and the one that it was started in."""
    apps = {step.app for step in episode.steps}
    return {None, episode.steps[0].app, *(app for app in apps if _HOME_SCREEN.search(app or ""))}
