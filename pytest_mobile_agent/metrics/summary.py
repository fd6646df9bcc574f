"""`summary.json`. An error is counted, and is in no mean."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from ..record.models import FORMAT, Episode, Run
from ..specs.labels import LABELS


def summarise(run: Run, episodes: list[Episode]) -> dict[str, Any]:
    agents = {}
    for name in dict.fromkeys([*run.agents, *(episode.agent for episode in episodes)]):
        own = [episode for episode in episodes if episode.agent == name]
        agents[name] = {
            **_counts(run, name, own),
            **_figures(own),
            "scripted": bool(run.agents.get(name, {}).get("scripted")),
            "aids": sorted({aid for episode in own for aid in episode.aids}),
            "tokens": _tokens(own),
            "endings": dict(Counter(episode.ending for episode in own)),
            "by": {kind: _by(kind, own) for kind in LABELS},
        }
    judges = sorted({e.judge for e in episodes if e.judge} or {str(run.judge.get("name", ""))})
    return {
        "format": FORMAT,
        "judges": judges,
        "phones": sorted({episode.phone.kind for episode in episodes if episode.phone}),
        "agents": agents,
        "gate": None,
    }


def _counts(run: Run, agent: str, episodes: list[Episode]) -> dict[str, int]:
    recorded = {episode.key for episode in episodes}
    skipped = {each.key for each in run.skipped if each.agent == agent} - recorded
    selected = {each.key for each in run.selected if each.agent == agent} | recorded | skipped
    not_run = selected - recorded - skipped
    return {"selected": len(selected), "skipped": len(skipped), "not_run": len(not_run)}


def _figures(episodes: list[Episode]) -> dict[str, Any]:
    scored = [episode for episode in episodes if episode.outcome != "error"]
    one_judge = len({episode.judge for episode in scored}) == 1  # scores of two are never pooled
    return {
        "episodes": len(episodes),
        "scored": len(scored),
        "errors": len(episodes) - len(scored),
        "passed": sum(episode.passed for episode in scored),
        "success": _mean(scored, lambda e: bool(e.success), 4),
        "score": _mean(scored, lambda e: e.score or 0, 2) if one_judge else None,
        "steps": _mean(scored, lambda e: len(e.steps), 2),
    }


def _tokens(episodes: list[Episode]) -> dict[str, dict[str, int | None]]:
    """All that were spent, in errors too. None where no step gave a count."""
    steps = [step for episode in episodes for step in episode.steps]
    spenders = {
        "agent": [step.tokens for step in steps],
        "scheduler": [step.scheduler_tokens for step in steps],
    }
    return {
        who: {
            "prompt": sum(each.prompt or 0 for each in counts) or None,
            "completion": sum(each.completion or 0 for each in counts) or None,
        }
        for who, counts in spenders.items()
    }


def _mean(
    episodes: Iterable[Episode], value: Callable[[Episode], float], digits: int
) -> float | None:
    """Over tasks, each task's trials averaged first."""
    by_task = defaultdict(list)
    for episode in episodes:
        by_task[episode.task].append(value(episode))
    return round(fmean(map(fmean, by_task.values())), digits) if by_task else None


def _by(kind: str, episodes: list[Episode]) -> dict[str, dict[str, Any]]:
    present = {episode.labels[kind] for episode in episodes if kind in episode.labels}
    in_order = [value for value in LABELS[kind] if value in present]
    return {
        value: _figures([episode for episode in episodes if episode.labels.get(kind) == value])
        for value in in_order + sorted(present - set(in_order))
    }
