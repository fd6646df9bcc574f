"""UI-Nexus's atomic-to-compositional gap, and the share of it that a scheduler recovers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ..record.models import Episode


@dataclass(frozen=True)
class Gap:
    """Success rates over the same tasks."""

    tasks: int
    direct: float
    atomic: float
    method: float | None = None

    @property
    def size(self) -> float:
        return self.atomic - self.direct

    @property
    def recovered(self) -> float | None:
        """The performance gap recovered (PGR). Without a gap there is nothing to recover."""
        if self.method is None or self.size <= 1e-9:
            return None
        return (self.method - self.direct) / self.size


def gap(runs: Sequence[list[Episode]]) -> Gap | None:
    """Of the direct, the atomic and perhaps the method's episodes; None if no task is in all.

    Only episodes that have a verdict in every run, with the same parameters, are counted.
    """
    verdicts = [
        {(e.task, e.trial, e.variant, *sorted(e.params.items())): e for e in run if _counts(e)}
        for run in runs
    ]
    common = set.intersection(*map(set, verdicts))
    rates = []
    for run in verdicts:
        by_task = defaultdict(list)
        for episode in (run[key] for key in common):
            by_task[episode.task].append(bool(episode.success))
        rates.append([fmean(trials) for trials in by_task.values()])
    return Gap(len(rates[0]), *map(fmean, rates)) if common else None


def _counts(episode: Episode) -> bool:
    return episode.outcome != "error" and episode.success is not None
