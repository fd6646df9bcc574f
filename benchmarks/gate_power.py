"""How often the baseline gate is wrong, by seeded simulation of success.

python benchmarks/gate_power.py [RUNS]
"""

import random
import sys
from statistics import fmean

from pytest_mobile_agent.metrics import stats
from pytest_mobile_agent.metrics.pairing import change, verdict_on

SHAPE = 1.15, 0.85  # of the beta distribution that gives each task its rate
MEAN = SHAPE[0] / sum(SHAPE)


def simulate(runs: int, tasks: int, trials: int, drop: float, allowed: float) -> dict[str, float]:
    """The new agent has every rate of the old one scaled down, by `drop` on average."""
    chance = random.Random(f"{tasks} {trials} {drop}")

    def play(rate: float) -> float:
        return sum(chance.random() < rate for _ in range(trials)) / trials

    rows = []
    for _ in range(runs):
        rates = [chance.betavariate(*SHAPE) for _ in range(tasks)]
        means = [(play(rate), play(rate * (1 - drop / MEAN))) for rate in rates]
        found = change(means, 1)
        assert found is not None
        low, high = stats.interval([old for old, _ in means], 0, 1)
        rows.append(
            {
                "worse": verdict_on(found, None) == "worse",
                "passes": verdict_on(found, allowed) in ("no_drop", "better"),
                "covers_change": found["interval"][0] <= -drop <= found["interval"][1],
                "covers_success": low <= MEAN <= high,
                "detectable": found["detectable_drop"] or 1,
            }
        )
    return {name: fmean(row[name] for row in rows) for name in rows[0]}


def main(runs: int = 10_000) -> None:
    print(f"{runs} runs a row; `passes` is with a largest drop of 15 points")
    for tasks, trials in ((100, 3), (20, 3)):
        for drop in (0, 0.15):
            shares = simulate(runs, tasks, trials, drop, 0.15)
            figures = ", ".join(f"{name} {share:.1%}" for name, share in shares.items())
            print(f"{tasks} tasks x {trials}, drop {drop:.0%}: {figures}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
