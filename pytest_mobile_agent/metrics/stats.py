"""Intervals and tests on one value for each task, since its trials are not independent."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean

ALPHA = 0.025  # one-sided, so intervals are 95%
POWER = 0.9  # at which a drop counts as detectable
# With fewer, even a loss on every task has a chance above ALPHA between equal agents.
FEWEST_TASKS = math.ceil(-math.log2(ALPHA))

_TINY = 1e-300


def beta_cdf(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, by its continued fraction."""
    if x <= 0 or x >= 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):  # the fraction converges quickly only below this
        return 1 - _beta_fraction(1 - x, b, a)
    return _beta_fraction(x, a, b)


def _beta_fraction(x: float, a: float, b: float) -> float:
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    value = upper = 1.0
    lower = 0.0
    for index in range(1, 100_000):
        m = index // 2
        top = -(a + m) * (a + b + m) if index % 2 else m * (b - m)
        term = top * x / ((a + index - 1) * (a + index))
        lower = 1 / ((1 + term * lower) or _TINY)
        upper = (1 + term / upper) or _TINY
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-14:
            break
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / (a * value)


def _solve(rising: Callable[[float], float], target: float, low: float, high: float) -> float:
    while high - low > 1e-11:
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < target else (low, middle)
    return (low + high) / 2


def beta_quantile(share: float, a: float, b: float) -> float:
    return _solve(lambda x: beta_cdf(x, a, b), share, 0, 1)


def t_cdf(t: float, freedom: float) -> float:
    tail = beta_cdf(freedom / (freedom + t * t), freedom / 2, 0.5) / 2
    return tail if t < 0 else 1 - tail


@cache
def t_quantile(share: float, freedom: float) -> float:
    return _solve(lambda t: t_cdf(t, freedom), share, -1000, 1000)


def interval(values: Sequence[float], least: float, most: float) -> tuple[float, float]:
    """95%, for the mean of values that lie between `least` and `most`.

    Each end allows for one more task at that extreme, so values that are all alike still give
    a width. For values of 0 and 1 this is the Clopper-Pearson interval.
    """
    return _lower_end(values, least), 0 - _lower_end([-value for value in values], -most)


def _lower_end(values: Sequence[float], least: float) -> float:
    """Gaffke's bound: a quantile of the mean under flat Dirichlet weights, fitted by a beta."""
    span = max(values, default=least) - least
    if span < 1e-9:
        return least
    shares = [0, *((value - least) / span for value in values)]
    mean = fmean(shares)
    variance = fmean((share - mean) ** 2 for share in shares) / (len(shares) + 1)
    weight = mean * (1 - mean) / variance - 1
    return least + span * beta_quantile(ALPHA, mean * weight, (1 - mean) * weight)


def p_of_drop(changes: Sequence[float]) -> float:
    """One-sided paired t-test that the mean change is below zero.

    The t-test is too sure of a few tasks that moved alike. So p is never below the chance that
    all which moved went the same way.
    """
    if not (moved := _moved(changes)):
        return 1.0
    mean, error = fmean(changes), _standard_error(changes)
    by_t = t_cdf(mean / error, len(changes) - 1) if error > 1e-12 else float(mean > 0)
    return max(by_t, 0.5**moved)


def detectable_drop(changes: Sequence[float], most: float) -> float | None:
    """The smallest drop that `p_of_drop` would find with a chance of POWER. None if none would.

    It is what stands out from the noise seen. Where few tasks moved that says little, so it is
    then at least what makes enough tasks fall from `most` to nothing.
    """
    count = len(changes)
    if count < FEWEST_TASKS:
        return None
    quantiles = t_quantile(1 - ALPHA, count - 1) + t_quantile(POWER, count - 1)
    drop = quantiles * _standard_error(changes)
    if _moved(changes) < 2 * FEWEST_TASKS or drop < 1e-9:
        drop = max(drop, most * beta_quantile(POWER, FEWEST_TASKS, count - FEWEST_TASKS + 1))
    return drop if drop <= most else None


def _moved(changes: Sequence[float]) -> int:
    return sum(abs(change) > 1e-9 for change in changes)


def _standard_error(values: Sequence[float]) -> float:
    mean, count = fmean(values), len(values)
    squares = math.fsum((value - mean) ** 2 for value in values)
    return math.sqrt(squares / (count - 1) / count) if count > 1 else 0


def pass_at(k: int, trials: int, successes: int) -> float:
    """The chance that any of k trials, drawn from those played, succeeds."""
    return 1 - pass_all(k, trials, trials - successes)


def pass_all(k: int, trials: int, successes: int) -> float:
    """The chance that all k do: pass^k."""
    return math.comb(successes, k) / math.comb(trials, k)
