"""The size of an effect with its 95 % interval and its test, where runs may be censored or lost.

A censored run took its recorded time or any longer one. Each limit is computed with those runs
where they make it widest (Manski's bounds), so it holds whatever they would have taken.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special, stats

from gatedloops.errors import InputError
from gatedloops.statistics import intervals, tests
from gatedloops.statistics.claims import Contrast, Test
from gatedloops.statistics.intervals import Floats
from gatedloops.statistics.tests import Side

Summary = Literal["mean", "median"]
_NORMAL_QUARTILE = special.ndtri(0.75)


class Effect(NamedTuple):
    """`value` has censored runs at their caps. If that matters, `bound` says whether it is then a
    "lower" bound, an "upper" bound or "neither".

    `reach` has the lowest and the highest value that the interval is sure to extend to. `p` is
    two-sided, and `floor` is the least p that this n allows. `n` counts the smaller arm, and `sd`
    is the spread between seeds. One seed has no interval (NaN).
    """

    estimand: str
    n: int
    n_censored: int
    n_lost: int
    value: float = np.nan
    low: float = np.nan
    high: float = np.nan
    bound: str = ""
    reach: tuple[float, float] = (np.nan, np.nan)
    statistic: float = np.nan
    p: float = np.nan
    floor: float = np.nan
    sd: float = np.nan


class _Arm(NamedTuple):
    values: Floats
    censored: NDArray[np.bool_]

    @property
    def longest(self) -> Floats:
        return np.where(self.censored, np.inf, self.values)

    def only(self, kept: NDArray[np.bool_]) -> "_Arm":
        return _Arm(self.values[kept], self.censored[kept])


class _Method(NamedTuple):
    """The estimate is the `summary` of the `gaps` between two arms."""

    estimand: str
    summary: Summary
    gaps: Callable[[Floats, Floats, float], Floats]
    side: Callable[[Floats, Floats], Side]

    def estimate(self, a: Floats, b: Floats, unknown: float) -> float:
        with np.errstate(invalid="ignore"):
            return float(getattr(np, self.summary)(self.gaps(a, b, unknown)))


_TESTS = {
    "rank_sum": _Method("median {} between runs", "median", tests.all_differences, tests.rank_sum),
    "signed_rank": _Method(
        "pseudomedian {} within seeds", "median", tests.walsh_averages, tests.signed_rank
    ),
    "paired_t": _Method("mean {} within seeds", "mean", tests.differences, tests.paired_t),
}


def compare_arms(
    a: ArrayLike,
    b: ArrayLike,
    a_finished: ArrayLike | None = None,
    b_finished: ArrayLike | None = None,
    *,
    method: Test | Summary = "rank_sum",
    effect: Contrast = "ratio",
) -> Effect:
    """a over b, or a less b, from a value a seed. A run that has not finished is censored.

    NaN is a lost seed. Every method but `rank_sum` pairs the arms by position, and `mean` and
    `median` test nothing. A ratio is estimated from logarithms, so negative values give none.
    """
    first, second = _arm(a, a_finished), _arm(b, b_finished)
    kept = [~np.isnan(arm.values) for arm in (first, second)]
    if method == "rank_sum":
        lost = sum((~each).sum() for each in kept)
    elif len(first.values) != len(second.values):
        raise InputError(f"{method} pairs the arms, so they need the same number of seeds")
    else:
        kept = [kept[0] & kept[1]] * 2
        lost = (~kept[0]).sum()
    first, second = first.only(kept[0]), second.only(kept[1])
    n, censored = min(map(np.sum, kept)), first.censored.sum() + second.censored.sum()
    found = Effect("rank correlation", int(n), int(censored), int(lost))
    if method == "spearman":
        return _correlate(found, first.values, second.values) if n else found

    timed = a_finished is not None and effect == "difference"
    chosen = _TESTS.get(method) or _summarising("median" if method == "median" else "mean", timed)
    estimand = chosen.estimand.format(effect)
    if effect == "difference":
        return _measure(found._replace(estimand=estimand), chosen, first, second, float)
    found = found._replace(estimand=estimand.replace("mean", "geometric mean"))
    if (first.values < 0).any() or (second.values < 0).any():
        return found
    with np.errstate(divide="ignore", over="ignore"):
        first, second = (arm._replace(values=np.log(arm.values)) for arm in (first, second))
        return _measure(found, chosen, first, second, np.exp)


def summarise_arm(
    values: ArrayLike, finished: ArrayLike | None = None, *, summary: Summary = "mean"
) -> Effect:
    """The mean or the median over seeds."""
    zeros = np.zeros(np.shape(values))
    found = compare_arms(values, zeros, finished, method=summary, effect="difference")
    return found._replace(estimand=summary)


def share_of_seeds(values: ArrayLike) -> Effect:
    """The percentage that are true, with Clopper and Pearson's interval. NaN is a lost seed."""
    numbers = np.asarray(values, float)
    known = numbers[~np.isnan(numbers)]
    if not np.isin(known, [0, 1]).all():
        raise InputError("an occurrence needs a measure that is true or false")
    found = Effect("share of seeds", len(known), 0, len(numbers) - len(known))
    if not found.n:
        return found
    low, high = stats.binomtest(int(known.sum()), found.n).proportion_ci(1 - intervals.ALPHA)
    return found._replace(value=100 * float(known.mean()), low=100 * low, high=100 * high)


def _arm(values: ArrayLike, finished: ArrayLike | None) -> _Arm:
    numbers = np.asarray(values, float)
    done = np.ones(numbers.shape, bool) if finished is None else np.asarray(finished, bool)
    if numbers.ndim != 1 or done.shape != numbers.shape:
        raise InputError("an arm needs one value a seed, and as many marks of having finished")
    return _Arm(numbers, ~done)


def _summarising(summary: Summary, timed: bool) -> _Method:
    mean = intervals.below_skewed_mean if timed else intervals.below_mean
    below = intervals.below_median if summary == "median" else mean

    def side(a: Floats, b: Floats) -> Side:
        return Side(below(tests.differences(a, b)))

    return _Method(f"{summary} {{}} within seeds", summary, tests.differences, side)


def _measure(
    found: Effect, method: _Method, a: _Arm, b: _Arm, restore: Callable[[float], float]
) -> Effect:
    def shown(number: float) -> float:
        """To twelve digits, so that a ratio of 2 comes back from its logarithm as 2."""
        return float(f"{restore(number):.12g}") + 0.0

    if not found.n:
        return found
    value = method.estimate(a.values, b.values, 0)
    least = method.estimate(a.values, b.longest, -np.inf)
    most = method.estimate(a.longest, b.values, np.inf)
    bounds = {(True, True): "", (True, False): "lower", (False, True): "upper"}
    found = found._replace(
        value=shown(value), bound=bounds.get((value == least, value == most), "neither")
    )
    if found.n < 2:
        return found._replace(p=1, floor=1) if method in _TESTS.values() else found
    above, below = method.side(a.values, b.longest), method.side(b.values, a.longest)
    ends = [above.limit, -below.limit]
    if found.n_censored:
        ends = [method.side(a.longest, b.values).limit, -method.side(b.longest, a.values).limit]
    reach = np.where(np.isfinite(ends), ends, [most, least])
    return _tested(found, above, below)._replace(
        low=shown(above.limit),
        high=shown(-below.limit),
        reach=(shown(reach[0]), shown(reach[1])),
        sd=_spread(a.values, b.values, robust=method.summary == "median"),
    )


def _correlate(found: Effect, x: Floats, y: Floats) -> Effect:
    """The order of censored runs is unknown, so with any of them the correlation is too."""
    found = found._replace(value=tests.rank_correlation(x, y))
    if found.n_censored:
        return found._replace(low=-1, high=1, bound="neither", p=1, floor=0)
    above, below = tests.spearman(x, y), tests.spearman(x, -y)
    ends = (float(above.limit), -float(below.limit))
    return _tested(found, above, below)._replace(low=ends[0], high=ends[1], reach=ends)


def _tested(found: Effect, above: Side, below: Side) -> Effect:
    p, floor = np.minimum([2 * np.minimum(above.p, below.p), 2 * above.floor], 1)
    return found._replace(statistic=float(above.statistic), p=float(p), floor=float(floor))


def _spread(a: Floats, b: Floats, robust: bool) -> float:
    """The pooled SD. Beside a median, one wild seed must not inflate it."""

    def variance(values: Floats) -> float:
        if len(values) < 2:
            return np.nan
        typical = np.median(np.abs(values - np.median(values))) / _NORMAL_QUARTILE
        return min(values.var(ddof=1), typical**2 if robust else np.inf)

    return float(np.sqrt(np.mean([variance(arm[np.isfinite(arm)]) for arm in (a, b)])))
