"""A vision model as the judge. It never sees the checks, their results or the solution."""

import hashlib
import json
from typing import Any

from ..errors import JudgeError
from ..llm.client import Message, ModelClient, Part
from ..llm.options import ModelOptions
from ..record.models import Episode, Step
from . import prompts
from .base import Evidence, Ruling, Verdict
from .verdicts import read_verdict

_ASKS = 3
_HISTORY_STEPS = 40
_CLAIM_PICTURES = 12
_QUOTE_LENGTH = 400


class VlmJudge:
    Options = ModelOptions

    def __init__(self, options: ModelOptions) -> None:
        self._client = ModelClient(options, "judge")

    def facts(self) -> dict[str, Any]:
        """For the run's record."""
        digest = hashlib.sha256((prompts.STEP + prompts.CLAIM).encode()).hexdigest()[:16]
        return self._client.facts() | {"prompt_hash": digest}

    def score_step(self, evidence: Evidence) -> Verdict:
        history = [
            f"{_line(step)} graded {step.score}: {(step.reason or '')[:_QUOTE_LENGTH]}"
            for step in evidence.earlier[-_HISTORY_STEPS:]
        ]
        second = "The screen after it:"
        if evidence.shows_reference:
            second = (
                "Not this phone, but a reference of how the screen looks once the task is done:"
            )
        text = "\n".join(
            [
                f"Task: {evidence.episode.instruction}\n\nEarlier steps:",
                *(history or ["None."]),
                f"\nGrade this step{', which is the last' * evidence.is_last}:",
                _line(evidence.step),
                "\nThe screen before it:",
            ]
        )
        parts: list[Part] = [text, evidence.marked, second, evidence.after]
        return self._ask(prompts.STEP, parts, evidence.episode, f"step {evidence.index}")

    def decide(self, claim: str, evidence: Evidence) -> Ruling:
        episode, steps = evidence.episode, evidence.episode.steps
        lines = "\n".join(_line(step) for step in steps[-5 * _HISTORY_STEPS :])
        parts: list[Part] = [f"Task: {episode.instruction}\n\nClaim: {claim}\n\nActions:\n{lines}"]
        spread = (
            round(n * (len(steps) - 1) / (_CLAIM_PICTURES - 2)) for n in range(_CLAIM_PICTURES - 1)
        )
        for step in (steps[index] for index in dict.fromkeys(spread)):
            parts += [f"The screen before step {step.index}:", evidence.folder.picture(step.marked)]
        parts += ["The last screen:", evidence.folder.picture(steps[-1].after or steps[-1].before)]
        verdict = self._ask(prompts.CLAIM, parts, episode, repr(claim))
        return Ruling(verdict.score == 1, verdict.reason)

    def _ask(self, prompt: str, parts: list[Part], episode: Episode, subject: str) -> Verdict:
        language = prompts.LANGUAGES.get(episode.language, prompts.ANY_LANGUAGE)
        messages: list[Message] = [("system", [f"{prompt}\n{language}"]), ("user", parts)]
        replies = []
        for _ in range(_ASKS):
            replies.append(self._client.chat(messages))
            text = replies[-1].text
            if verdict := read_verdict(text):
                return Verdict(
                    *verdict,
                    raw=text,
                    prompt_tokens=sum(each.prompt_tokens or 0 for each in replies) or None,
                    completion_tokens=sum(each.completion_tokens or 0 for each in replies) or None,
                )
            messages += [("assistant", [text[:2000] or "..."]), ("user", [prompts.ASK_AGAIN])]
        advice = " It was cut off: raise max_tokens." * replies[-1].cut_off
        raise JudgeError(
            f"The judge gave no readable verdict on {subject} in {_ASKS} tries. "
            f"Its last reply: {text[:300]!r}{advice}"
        )


def _line(step: Step) -> str:
    action = json.dumps(step.action, ensure_ascii=False)
    return f"Step {step.index}: {action[: 2 * _QUOTE_LENGTH]}"
