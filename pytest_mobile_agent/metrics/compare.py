"""Whether an agent is worse than its baseline, and where."""

import math
from collections.abc import Iterable
from typing import Any

from ..errors import ConfigError, RecordError
from ..record.models import Episode, Step
from .conditions import fingerprint, labels
from .differences import differences, some
from .figures import HEADLINES
from .pairing import Pair, change, pair_up, task_means, verdict_on
from .results import Entry, Results

_SAME_TOUCH_PX = 40
_WORST_FIRST = ("worse", "inconclusive", "better", "no_drop")
_MOVED_SCORE = 10  # points by which a task's score must move to be listed for that alone


def counterpart(name: str, candidates: Iterable[str], wanted: str = "") -> str:
    """The baseline's agent for this one: as named, its namesake, or the only one."""
    names = list(candidates)
    if (wanted or name) in names:
        return wanted or name
    if len(names) == 1 and not wanted:
        return names[0]
    raise ConfigError(
        f"The baseline has no agent {wanted or name!r}, but {', '.join(names) or 'none'}. "
        "Choose one with --mobile-baseline-agent (for pma, --baseline-agent)."
    )


def compare(
    old: Entry, new: Entry, max_drop: float | None = None, allow_other_judge: bool = False
) -> dict[str, Any]:
    """`max_drop` is in points, of success and of score alike."""
    pairs = pair_up(old.episodes, new.episodes)
    means = _comparable(old, new, pairs)
    found = {name: change(means[name].values(), most) for name, (_, most) in HEADLINES.items()}
    for name, each in found.items():
        if each:
            allowed = None if max_drop is None else max_drop * HEADLINES[name][1] / 100
            each["verdict"] = verdict_on(each, allowed)
    verdicts = [each["verdict"] for each in found.values() if each] or ["inconclusive"]
    obstacles = _obstacles(old, new, allow_other_judge) if pairs else []
    verdicts += ["inconclusive"] * bool(obstacles)
    moved = [each for task in pairs if (each := _moved(task, pairs[task], means, old, new))]
    moved.sort(key=lambda each: (-abs(each["change"]), each["task"]))
    return {
        "old": old.name,
        "new": new.name,
        "verdict": min(verdicts, key=_WORST_FIRST.index),
        "obstacles": obstacles,
        "max_drop": max_drop,
        "tasks": len(pairs),
        **found,
        "regressed": [each for each in moved if each["change"] < 0],
        "fixed": [each for each in moved if each["change"] > 0],
        "differences": differences(old, new, pairs),
    }


def _obstacles(old: Entry, new: Entry, allow_other_judge: bool) -> list[str]:
    """What kept a part of the comparison from being made. That part might have been worse."""
    found = []
    if (old.judges != new.judges or len(new.judges) > 1) and not allow_other_judge:
        found.append(
            "the judges differ, so scores cannot be compared (run `pma judge` on both runs with "
            "one judge, or let success decide alone with --mobile-allow-other-judge; for pma, "
            "--allow-other-judge)"
        )
    if old.missing_shards:
        found.append(f"the baseline lacks shards: {some(old.missing_shards)}")
    elif unrun := {key.task for key in old.not_run} & {each.task for each in new.figures.scored}:
        found.append(f"the baseline stopped before it had run {some(unrun, 3)} (resume it)")
    return found


Means = dict[str, dict[str, tuple[float, float]]]


def _comparable(old: Entry, new: Entry, pairs: dict[str, list[Pair]]) -> Means:
    one_judge = old.judges == new.judges and len(new.judges) == 1
    return {
        "success": task_means(pairs, "success"),
        "score": task_means(pairs, "score") if one_judge else {},
    }


def _moved(task: str, rows: list[Pair], means: Means, old: Entry, new: Entry) -> Any:
    for figure, least in (("success", 1e-9), ("score", _MOVED_SCORE)):
        was, now = means[figure].get(task, (0, 0))
        if abs(now - was) >= least:
            break
    else:
        return None
    value, most = HEADLINES[figure]
    sign = 1 if now > was else -1

    def gain(episode: Episode) -> float:
        return sign * (value(episode) or 0)

    # The two episodes that show the change best.
    shown = ((min(row.old, key=gain), max(row.new, key=gain)) for row in rows)
    before, after = max(shown, key=lambda both: gain(both[1]) - gain(both[0]))
    return {
        "task": task,
        "figure": figure,
        "old": was,
        "new": now,
        "change": (now - was) / most,
        "variant": after.variant,
        "old_trial": before.trial,
        "new_trial": after.trial,
        "parts_at": _parting(before, after, old, new),
    }


def _parting(before: Episode, after: Episode, old: Entry, new: Entry) -> int | None:
    """The first step at which the two did something different. None if they never did."""
    folders = old.folder(before), new.folder(after)

    def same_result(*steps: Step) -> bool:
        try:
            seen = [
                f.picture(s.after) for f, s in zip(folders, steps, strict=True) if f and s.after
            ]
        except RecordError:
            return False
        return len(seen) == 2 and seen[0] == seen[1] and all(step.changed for step in steps)

    for index, (one, other) in enumerate(zip(before.steps, after.steps, strict=False)):
        if not _same_action(one.action, other.action) and not same_result(one, other):
            return index
    lengths = len(before.steps), len(after.steps)
    return None if lengths[0] == lengths[1] else min(lengths)


def _same_action(one: dict[str, Any], other: dict[str, Any]) -> bool:
    def alike(key: str) -> bool:
        a, b = one.get(key), other.get(key)
        if (
            key in ("x", "y", "x2", "y2")
            and isinstance(a, int | float)
            and isinstance(b, int | float)
        ):
            return math.isclose(a, b, abs_tol=_SAME_TOUCH_PX)
        return a == b

    return all(map(alike, {*one, *other} - {"duration_ms", "reason"}))


def robustness(results: Results, baseline: Results | None = None) -> list[dict[str, Any]]:
    """The paired drop from a clean run to each run of the same agent with pop-ups."""
    entries = [*results.entries.values(), *(baseline.entries.values() if baseline else ())]

    def setting(entry: Entry) -> tuple[Any, ...]:
        rest = {k: v for k, v in entry.conditions.items() if k not in ("popups", "popup_handler")}
        return entry.agent, entry.dataset, fingerprint(entry.facts), rest

    found = []
    for disturbed in (each for each in entries if "popups" in each.conditions and not each.dataset):
        clean = [
            e for e in entries if "popups" not in e.conditions and setting(e) == setting(disturbed)
        ]
        if not clean or not {clean[0], disturbed} & set(results.entries.values()):
            continue
        means = _comparable(clean[0], disturbed, pair_up(clean[0].episodes, disturbed.episodes))
        changes = {
            name: change(means[name].values(), most) for name, (_, most) in HEADLINES.items()
        }
        found.append(
            {"agent": disturbed.agent, "conditions": labels(disturbed.conditions), **changes}
        )
    return found
