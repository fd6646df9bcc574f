"""What a reviewer should look at first. All of it is about the judge's work, not the reviewers'."""

from collections.abc import Iterator

from ...record.models import CheckResult, Episode, Step

# These are not meant to change the screen.
_STILL = ("finish", "answer", "give_up", "note", "ask_user", "wait")
_WEIGHTS = {"disagree": 4, "overturned": 2, "unchanged": 1}


def of_step(step: Step) -> list[str]:
    judged = [verdict for verdict in step.verdicts if verdict.layer != "human"]
    score = judged[-1].score if judged else step.score
    first = next((verdict for verdict in reversed(judged) if verdict.layer == "step"), None)
    overturned = bool(judged) and judged[-1].layer == "reflection"
    still = not step.changed and step.action.get("type") not in _STILL
    found = {
        "overturned": overturned and (first is None or first.score != score),
        "unchanged": still and score == 1,
    }
    return [name for name, holds in found.items() if holds]


def of_episode(episode: Episode) -> list[str]:
    """Of an episode without its reviews, the weightiest first."""
    if episode.outcome == "error":
        return []
    found = {doubt for step in episode.steps for doubt in of_step(step)}
    if _disagree(episode):
        found.add("disagree")
    return [name for name in _WEIGHTS if name in found]


def weight(doubts: list[str]) -> int:
    return sum(_WEIGHTS[name] for name in doubts)


def _disagree(episode: Episode) -> bool:
    """The judge took the ending for right and the checks did not, or the other way round."""
    if not episode.checks or episode.success is None or not episode.steps:
        return False
    claims = {check.passed for check in episode.checks if any(_claims(check))}
    states = [check.passed for check in episode.checks if not any(_claims(check))]
    if claims and states and all(claims) != all(states):
        return True
    last = episode.steps[-1]
    if episode.success:
        return last.score == 0 or not episode.passed
    return last.score == 1 and episode.end in ("finished", "gave_up")


def _claims(check: CheckResult) -> Iterator[bool]:
    yield check.claim is not None
    for part in check.parts:
        yield from _claims(part)
