"""Tests of a − b, each with the estimate and the confidence limit that belong to it.

A limit is the least shift that the test does not reject, so it lies above 0 exactly if p < 0.025.
For that to hold, a tie counts against the side that is tested. Values may be infinite.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special, stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.nonparametric import rank_compare_2indep
from statsmodels.stats.weightstats import CompareMeans

from gatedloops.statistics.intervals import TAIL, Floats, below_mean

_LARGEST_EXACT = 50
"""Rank tests on more seeds an arm than this use the normal approximation."""

_ROUNDING = 1e-10
"""Values that agree to this relative error are tied."""


class Side(NamedTuple):
    """The evidence that a exceeds b. `p` is one-sided, and `floor` the least that this n allows."""

    limit: float
    statistic: float = np.nan
    p: float = np.nan
    floor: float = np.nan


def differences(a: Floats, b: Floats, unknown: float = -np.inf) -> Floats:
    """a − b, with 0 for mere rounding error and `unknown` between two infinities."""
    with np.errstate(invalid="ignore"):
        gaps = a - b
        gaps[np.abs(gaps) < _ROUNDING * np.minimum(np.abs(a), np.abs(b))] = 0
    return np.where(np.isnan(gaps), unknown, gaps)


def all_differences(a: Floats, b: Floats, unknown: float = -np.inf) -> Floats:
    """Of each run of a (rows) from each of b. Their median is Hodges and Lehmann's estimate."""
    return differences(a[:, None], b, unknown)


def walsh_averages(a: Floats, b: Floats, unknown: float = -np.inf) -> Floats:
    """The mean of every two paired differences. Their median is the pseudomedian."""
    i, j = np.triu_indices(len(a))
    with np.errstate(invalid="ignore"):
        return differences(a[i] + a[j], b[i] + b[j], unknown) / 2


def rank_sum(a: Floats, b: Floats) -> Side:
    """Mann and Whitney's test. Brunner and Munzel's must agree, as it allows unequal spreads.

    The second is slow, so it is searched only where it moves the limit of the first.
    """
    gaps, (n, m) = all_differences(a, b), (len(a), len(b))

    def mann_whitney(shift: float) -> float:
        return _rank_sum_p(n, m, int((gaps > shift).sum()))

    def both(shift: float) -> float:
        wins = (gaps > shift).sum(1)
        if wins.sum() in (0, n * m):
            return mann_whitney(shift)
        found = rank_compare_2indep(wins - 0.5, np.arange(m))
        return max(mann_whitney(shift), found.test_prob_superior(alternative="larger").pvalue)

    p, floor = both(0), 1 / math.comb(n + m, n)
    if floor < TAIL:
        limit = _least_kept(gaps, mann_whitney, p)
        if both(np.nextafter(limit, -np.inf)) >= TAIL:
            limit = _least_kept(gaps[gaps <= limit], both, p)
    elif np.isfinite(gaps).all() and np.ptp(gaps):
        welch = CompareMeans.from_data(a, b).tconfint_diff(2 * TAIL, usevar="unequal")[0]
        limit = min(0, gaps.min(), welch)
    else:
        limit = min(0, gaps.min())
    return Side(limit, int((gaps > 0).sum()), p, floor)


def signed_rank(a: Floats, b: Floats) -> Side:
    """Wilcoxon's test of pairs."""
    averages = walsh_averages(a, b)

    def p_at(shift: float) -> float:
        return _signed_rank_p(len(a), int((averages > shift).sum()))

    p, floor = p_at(0), 0.5 ** len(a)
    if floor < TAIL:
        limit = _least_kept(averages, p_at, p)
    else:
        limit = min(0, averages.min(), below_mean(differences(a, b)))
    return Side(limit, int((averages > 0).sum()), p, floor)


def paired_t(a: Floats, b: Floats) -> Side:
    """Student's test of pairs. Equal differences give no error to judge by, only their signs."""
    gaps = differences(a, b)
    if not np.isfinite(gaps).all():
        return Side(-np.inf, np.nan, 1, 0)
    if np.ptp(gaps) <= _ROUNDING * np.abs([a, b]).max():
        return signed_rank(a, b)._replace(statistic=np.nan)
    t = gaps.mean() / gaps.std(ddof=1) * np.sqrt(len(gaps))
    return Side(below_mean(gaps), t, special.stdtr(len(gaps) - 1, -t), 0)


def spearman(x: Floats, y: Floats) -> Side:
    """Fisher's z of the rank correlation, with Bonett and Wright's standard error.

    A perfect correlation counts as halfway to the next that this n allows, so that z is finite.
    """
    n, rho = len(x), rank_correlation(x, y)
    if n < 4 or np.isnan(rho):
        return Side(-1, rho, 1, 1)
    most = 1 - 6 / (n**3 - n)
    found = np.array([np.clip(rho, -most, most), most])
    z, error = np.arctanh(found), np.sqrt((1 + found**2 / 2) / (n - 3))
    limit = np.tanh(z[0] + special.ndtri(TAIL) * error[0])
    return Side(min(limit, rho), rho, *special.ndtr(-z / error))


def rank_correlation(x: Floats, y: Floats) -> float:
    """A constant has none (NaN)."""
    if (x == x[0]).all() or (y == y[0]).all():
        return np.nan
    return float(np.corrcoef(stats.rankdata([x, y], axis=1))[0, 1])


def benjamini_hochberg(p: ArrayLike) -> Floats:
    """q-values. A missing p stays missing but counts towards the family's size."""
    given = np.asarray(p, dtype=float)
    q = multipletests(np.nan_to_num(given, nan=1), method="fdr_bh")[1]
    return np.where(np.isnan(given), np.nan, q)


def _least_kept(gaps: Floats, p_at: Callable[[float], float], p: float) -> float:
    """The search keeps to the side of 0 that `p`, the p-value there, points to."""
    shifts = np.sort(gaps, axis=None)
    positive = int(np.searchsorted(shifts, 0, side="right"))
    ends = (positive, len(shifts) - 1) if p < TAIL else (0, positive - 1)
    return shifts[bisect_left(shifts, True, *ends, key=lambda shift: p_at(shift) >= TAIL)]


@cache
def _rank_sum_p(n: int, m: int, wins: int) -> float:
    """SciPy takes samples, so it is given untied ones with this statistic."""
    first = np.clip(wins - m * np.arange(n), 0, m) - np.linspace(0.25, 0.75, n)
    method = "exact" if n * m <= _LARGEST_EXACT**2 else "asymptotic"
    return stats.mannwhitneyu(first, np.arange(m), alternative="greater", method=method).pvalue


@cache
def _signed_rank_p(n: int, wins: int) -> float:
    signed = []
    for rank in range(n, 0, -1):
        signed.append(rank if rank <= wins else -rank)
        wins -= max(signed[-1], 0)
    method = "exact" if n <= _LARGEST_EXACT else "asymptotic"
    return stats.wilcoxon(signed, alternative="greater", method=method).pvalue
