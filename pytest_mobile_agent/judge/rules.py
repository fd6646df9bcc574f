"""The judge that needs no model. It cannot see a plausible wrong choice."""

from itertools import takewhile

from ..record.models import Episode, Step
from .base import Evidence, Verdict

_CLOSING = ("finish", "answer", "give_up")
_SAME_TOUCH_PX = 30
_KEPT = {"note": "A note was kept.", "ask_user": "The user answered."}


class RulesJudge:
    def score_step(self, evidence: Evidence) -> Verdict:
        step, steps = evidence.step, evidence.episode.steps
        kind = step.action["type"]
        if evidence.closes and (undone := _undone(evidence)):
            return Verdict(0, undone)
        if kind in _CLOSING:
            ended = "subtask" if evidence.subtask else "episode"
            return Verdict(1, f"The {ended} ended here, rightly.")
        if kind == "ask_user" and step.user_reply is None:
            return Verdict(0, "Nobody answered the question.")
        if kind == "wait":
            waits = takewhile(lambda s: s.action["type"] == "wait", steps[step.index :])
            if any(each.changed or not each.settled for each in waits):
                return Verdict(1, "The page was loading.")
            return Verdict(0, "Nothing was loading.")
        if kind not in _KEPT and not step.changed:
            return Verdict(0, "The screen did not change.")
        interrupted = _under_a_popup(evidence.episode)
        if step.index in interrupted:
            return Verdict(1, _KEPT.get(kind, "It dealt with a pop-up."))
        own = [s for s in steps if s.subtask == step.subtask and s.index not in interrupted]
        if (first := _repeated(own, sum(s.index < step.index for s in own))) is not None:
            repeats = own[first].index
            return Verdict(0, f"A loop: this repeats step {repeats}, with nothing new since.")
        return Verdict(1, _KEPT.get(kind, "The screen changed."))


def _undone(evidence: Evidence) -> str | None:
    """Why it was wrong to stop at this step."""
    episode, own = evidence.episode, evidence.subtask
    if own and not (own.reached and (own.step or 0) <= evidence.index):
        return "The subtask ended here, and is not done."
    # A subtask that an earlier agent missed has already cost that agent's closing step.
    missed_earlier = own and episode.first_missed_subtask
    if evidence.is_last and not episode.success and not missed_earlier:
        return "The episode ended here, and the task is not done."
    return None


def _under_a_popup(episode: Episode) -> set[int]:
    """The steps that saw a pop-up which was injected and left for the agent to close."""
    latest = {each.step: each.outcome for each in episode.interventions if each.guard == "popup"}
    steps, covered = episode.steps, set()
    for first in (index for index, outcome in latest.items() if outcome == "injected"):
        for step in steps[first:]:
            covered.add(step.index)
            if step.changed:
                break
    return covered


def _repeated(steps: list[Step], index: int) -> int | None:
    """The earlier step that this one merely repeats.

    The same action on the same screen is fine after new work, such as Add for a second contact.
    It is a loop if no new screen came up in between, or if the whole round is being gone again.
    """
    earlier = next((n for n in reversed(range(index)) if _same(steps, n, index)), None)
    if earlier is None:
        return None
    known = {step.screen for step in steps[: earlier + 2]}
    if all(step.screen in known for step in steps[earlier + 2 : index + 1]):
        return earlier
    period = index - earlier

    def repeats(n: int) -> bool:
        return _same(steps, n - period, n)

    behind = takewhile(repeats, range(index, period - 1, -1))
    ahead = takewhile(repeats, range(index + 1, len(steps)))
    return earlier if len([*behind, *ahead]) >= period else None


def _same(steps: list[Step], a: int, b: int) -> bool:
    """The same action on the same screen, with the same result."""
    first, second = steps[a].action, steps[b].action
    alike = first.keys() == second.keys() and all(
        abs(value - second[key]) <= _SAME_TOUCH_PX if key[0] in "xy" else value == second[key]
        for key, value in first.items()
    )
    same_result = b + 1 >= len(steps) or steps[a + 1].screen == steps[b + 1].screen
    return alike and steps[a].screen == steps[b].screen and same_result
