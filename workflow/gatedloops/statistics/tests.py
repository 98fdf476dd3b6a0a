"""Two-sided tests that stay right under ties and zero differences, and the FDR correction."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from statsmodels.stats.multitest import multipletests

Floats = NDArray[np.float64]

LARGEST_EXACT = 200
"""Rank tests on more values than this use the normal approximation."""


class Result(NamedTuple):
    """`sign` is +1 if the first sample is the larger. `floor` is the least p that this n allows."""

    statistic: float
    p: float
    sign: int
    floor: float


def rank_sum(a: ArrayLike, b: ArrayLike) -> Result:
    """Mann-Whitney's U, exact given the ties. Pass a censored value as infinity."""
    n, m = np.size(a), np.size(b)
    ranks = _doubled_ranks(np.concatenate([_settled(a), _settled(b)]))
    u = ranks[:n].sum() / 2 - n * (n + 1) / 2
    if n + m > LARGEST_EXACT:
        p = stats.mannwhitneyu(ranks[:n], ranks[n:], method="asymptotic").pvalue
    else:
        ways = np.zeros((n + 1, ranks.sum() + 1))  # to pick [k] of the ranks with a given [sum]
        ways[0, 0] = 1
        for rank in ranks:
            ways[1:, rank:] += ways[:-1, :-rank].copy()
        p = _two_sided(ways[n], ranks[:n].sum())
    return _result(u, p, u - n * m / 2, 2 / math.comb(n + m, n))


def signed_rank(a: ArrayLike, b: ArrayLike, *, exact: bool = True) -> Result:
    """Wilcoxon's test of paired values, exact given the ties. Equal pairs are dropped."""
    differences = _differences(a, b)
    floor = 2.0 ** (1 - len(differences))
    differences = differences[differences != 0]
    if not len(differences):
        return _result(0, 1, 0, floor)
    ranks = _doubled_ranks(np.abs(differences))
    positive = ranks[differences > 0].sum()
    if exact and len(ranks) <= LARGEST_EXACT:
        ways = np.zeros(ranks.sum() + 1)
        ways[0] = 1
        for rank in ranks:
            ways[rank:] += ways[:-rank].copy()
        p = _two_sided(ways, positive)
    else:
        p = stats.wilcoxon(differences, method="asymptotic").pvalue
    return _result(positive / 2, p, 2 * positive - ranks.sum(), floor)


def paired_t(a: ArrayLike, b: ArrayLike) -> Result:
    differences = _differences(a, b)
    n, mean = len(differences), differences.mean()
    if n < 2 or not differences.any():
        return _result(0, 1, mean, 0 if n > 1 else 1)
    if np.ptp(differences) == 0:
        return _result(math.copysign(math.inf, mean), 0, mean, 0)
    t, p = stats.ttest_1samp(differences, 0)
    return _result(t, p, t, 0)


def spearman(x: ArrayLike, y: ArrayLike) -> Result:
    """The rank correlation, exact up to eight pairs. A constant has no correlation."""
    ranks_x, ranks_y = (_doubled_ranks(_settled(values)) for values in (x, y))
    floor = 2 / math.factorial(min(len(ranks_x), 20))
    if np.ptp(ranks_x) == 0 or np.ptp(ranks_y) == 0:
        return _result(0, 1, 0, floor)
    method = stats.PermutationMethod(math.factorial(8)) if len(ranks_x) <= 8 else None
    rho, p = stats.pearsonr(ranks_x, ranks_y, method=method)
    return _result(rho, p, rho, floor)


def benjamini_hochberg(p: ArrayLike) -> Floats:
    """q-values. A missing p stays missing but counts towards the family's size."""
    given = np.asarray(p, dtype=float)
    q = multipletests(np.nan_to_num(given, nan=1), method="fdr_bh")[1]
    return np.where(np.isnan(given), np.nan, q)


def _result(statistic: float, p: float, lean: float, floor: float) -> Result:
    return Result(float(statistic), float(np.fmin(p, 1)), int(np.sign(lean)), min(floor, 1.0))


def _two_sided(ways: Floats, observed: int) -> float:
    return float(2 * min(ways[: observed + 1].sum(), ways[observed:].sum()) / ways.sum())


def _doubled_ranks(values: Floats) -> NDArray[np.int64]:
    """Twice the midranks, which are whole numbers."""
    return np.rint(2 * stats.rankdata(values)).astype(np.int64)


def _settled(values: ArrayLike) -> Floats:
    """To twelve significant digits, so that rounding error does not split a tie."""
    given = np.asarray(values, dtype=float)
    if given.ndim != 1 or not len(given) or np.isnan(given).any():
        raise ValueError("a sample must be a non-empty list of numbers, with none missing")
    return np.array([float(f"{value:.12g}") for value in given])


def _differences(a: ArrayLike, b: ArrayLike) -> Floats:
    first, second = _settled(a), _settled(b)
    if first.shape != second.shape or not np.isfinite([first, second]).all():
        raise ValueError("paired samples must be finite and of the same length")
    largest = np.abs([first, second]).max() or 1
    return np.round(first - second, 10 - math.ceil(math.log10(largest)))
