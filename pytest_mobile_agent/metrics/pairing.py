"""The episodes of two entries, matched by task and parameters."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from ..record.models import Episode
from . import stats
from .figures import HEADLINES


@dataclass
class Pair:
    """The scored trials of one task with one row of parameters, on either side."""

    old: list[Episode]
    new: list[Episode]


def pair_up(old: Iterable[Episode], new: Iterable[Episode]) -> dict[str, list[Pair]]:
    """By task."""
    rows: dict[tuple[Any, ...], Pair] = defaultdict(lambda: Pair([], []))
    for side, episodes in (("old", old), ("new", new)):
        for each in episodes:
            if each.outcome != "error":
                row = rows[each.task, each.variant, *sorted(each.params.items())]
                getattr(row, side).append(each)
    tasks = defaultdict(list)
    for (task, *_), row in rows.items():
        if row.old and row.new:
            tasks[task].append(row)
    return dict(tasks)


def task_means(pairs: dict[str, list[Pair]], figure: str) -> dict[str, tuple[float, float]]:
    """Old and new. A row of parameters has the same weight on both sides."""
    value, means = HEADLINES[figure][0], {}
    for task, rows in pairs.items():
        sides = [
            [
                [found for e in side if (found := value(e)) is not None]
                for side in (row.old, row.new)
            ]
            for row in rows
        ]
        if sides := [both for both in sides if all(both)]:
            weights = [min(map(len, both)) for both in sides]
            old, new = (fmean([fmean(both[n]) for both in sides], weights) for n in (0, 1))
            means[task] = old, new
    return means


def change(means: Iterable[tuple[float, float]], most: float) -> dict[str, Any] | None:
    """New less old over tasks, in the figure's own unit. None without a pair."""
    if not (paired := list(means)):
        return None
    changes = [new - old for old, new in paired]
    return {
        "tasks": len(changes),
        "old": fmean(old for old, _ in paired),
        "new": fmean(new for _, new in paired),
        "change": fmean(changes),
        "interval": list(stats.interval(changes, -most, most)),
        "p_worse": stats.p_of_drop(changes),
        "p_better": stats.p_of_drop([-each for each in changes]),
        "detectable_drop": stats.detectable_drop(changes, most),
    }


def verdict_on(found: dict[str, Any], allowed_drop: float | None) -> str:
    """worse, inconclusive, better or no_drop. The last two pass."""
    if found["p_worse"] <= stats.ALPHA:
        return "worse"
    if allowed_drop is not None and found["interval"][0] <= -allowed_drop:
        return "inconclusive"
    if allowed_drop is None and found["tasks"] < stats.FEWEST_TASKS and found["change"] < -1e-9:
        return "inconclusive"  # no loss, however large, could have been called worse
    return "better" if found["p_better"] <= stats.ALPHA else "no_drop"
