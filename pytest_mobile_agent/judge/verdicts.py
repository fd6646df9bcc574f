"""Reading a model's verdict. What cannot be read for certain is no verdict."""

import re

from ..llm.replies import json_objects, split_thinking

_SCORE = re.compile(r'"score"\s*:\s*"?([01])(?:\.0)?"?\s*(?=[,}])')
_REASON = re.compile(r'"reason"\s*:\s*"(.*?)"\s*(?:,\s*"score"|\}[\s`]*$)', re.DOTALL)


def read_verdict(text: str) -> tuple[int, str] | None:
    """The score and the reason."""
    answer = split_thinking(text)[1]
    verdicts = [each for each in json_objects(answer) if "score" in each]
    scores = {str(each["score"]).removesuffix(".0") for each in verdicts}
    if verdicts:
        reason = str(verdicts[-1].get("reason") or "")
    else:  # quotes inside the reason break the JSON, but leave no doubt about the score
        scores, found = set(_SCORE.findall(answer)), _REASON.search(answer[:20_000])
        if not found:
            return None
        reason = found[1]
    return (int(scores.pop()), reason) if scores in ({"0"}, {"1"}) else None
