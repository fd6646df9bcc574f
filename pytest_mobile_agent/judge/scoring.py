"""The step pass of the AgentCLUE-Mobile protocol."""

import time
from collections.abc import Callable

from ..errors import HarnessError, JudgeError
from ..record.folder import EpisodeFolder
from ..record.models import Episode, Step, StepVerdict, Tokens
from ..specs.functions import describe_crash
from .base import Decider, Evidence, Judge, Ruling, Verdict


def score_episode(
    episode: Episode, folder: EpisodeFolder, judge: Judge, on_step: Callable[[int], object]
) -> None:
    """Each verdict is written as it comes, so an outage loses none that was paid for."""
    for step in episode.steps:
        on_step(step.index)
        started = time.perf_counter()
        verdict = _forfeit(step) or _ask(judge, Evidence(episode, folder, step.index))
        step.score, step.reason = int(verdict.score), str(verdict.reason)
        step.verdicts.append(
            StepVerdict(
                judge=episode.judge,
                score=step.score,
                reason=step.reason,
                raw=verdict.raw,
                tokens=Tokens(prompt=verdict.prompt_tokens, completion=verdict.completion_tokens),
                ms=round((time.perf_counter() - started) * 1000),
            )
        )
        if verdict.raw is not None:
            folder.write(episode)
    episode.score = episode.step_score


def decide_claim(claim: str, episode: Episode, folder: EpisodeFolder, judge: Judge) -> Ruling:
    """For a `judge:` check."""
    assert isinstance(judge, Decider)
    try:
        ruling = judge.decide(claim, Evidence(episode, folder, len(episode.steps) - 1))
        if not isinstance(ruling.holds, bool):
            raise TypeError(f"a Ruling holds True or False, not {ruling.holds!r}")
        return ruling
    except HarnessError:
        raise
    except Exception as error:
        raise JudgeError(f"The judge crashed: {describe_crash(error)}") from None


def _forfeit(step: Step) -> Verdict | None:
    """Where nothing was done there is nothing to judge."""
    if step.action["type"] == "invalid":
        return Verdict(0, f"No action: {step.action.get('reason') or 'the reply was unreadable'}")
    return Verdict(0, f"Refused: {step.refused}") if step.refused else None


def _ask(judge: Judge, evidence: Evidence) -> Verdict:
    try:
        verdict = judge.score_step(evidence)
    except HarnessError:
        raise
    except Exception as error:
        raise JudgeError(
            f"The judge crashed at step {evidence.index}: {describe_crash(error)}"
        ) from None
    if not isinstance(verdict, Verdict) or verdict.score not in (0, 1):
        raise JudgeError(f"The judge must return a Verdict with score 0 or 1, not {verdict!r}.")
    return verdict
