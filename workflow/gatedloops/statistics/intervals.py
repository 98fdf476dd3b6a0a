"""Lower limits of 95 % intervals for one sample. An upper limit is that of its negation."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats
from scipy.stats.mstats import median_cihs

Floats = NDArray[np.float64]

ALPHA = 0.05
TAIL = ALPHA / 2
_RESAMPLES = 1999


class Estimate(NamedTuple):
    """The interval is missing (NaN) for a single value."""

    value: float
    low: float = np.nan
    high: float = np.nan


def below_mean(values: Floats) -> float:
    """Student's limit."""
    if not np.isfinite(values).all():
        return -np.inf
    error = values.std(ddof=1) / np.sqrt(len(values))
    return float(values.mean() + special.stdtrit(len(values) - 1, TAIL) * error)


def below_skewed_mean(values: Floats) -> float:
    """The lower of Student's limit and the bootstrap-t limit, which follows a long tail."""
    student = below_mean(values)
    if len(values) < 4 or np.isinf(student) or not np.ptp(values):
        return student
    drawn = np.sort(values)[_picks(len(values))]
    drawn = drawn[np.ptp(drawn, axis=1) > 0]
    pivots = (drawn.mean(1) - values.mean()) / drawn.std(1, ddof=1)
    return min(student, float(values.mean() - np.quantile(pivots, 1 - TAIL) * values.std(ddof=1)))


def below_median(values: Floats) -> float:
    """Hettmansperger and Sheather's limit, between two order statistics.

    The range of five values or fewer covers less than 95 %, so it is widened to Student's interval.
    """
    if 0.5 ** len(values) >= TAIL:
        return min(values.min(), below_mean(values))
    return float(median_cihs(values, ALPHA)[0])


@cache
def _picks(count: int) -> NDArray[np.int64]:
    return np.random.default_rng(0).integers(count, size=(_RESAMPLES, count))


def crossed_mean(values: Floats) -> Estimate:
    """The mean of values shaped (seed, image), as an estimate for other seeds and other images.

    The squared errors of both sets of means add, with Satterthwaite's degrees of freedom. Their
    interaction is in both, so the interval is a little wide. One seed leaves the images alone.
    """
    centre = float(values.mean())
    margins = [means for means in (values.mean(1), values.mean(0)) if len(means) > 1]
    errors = np.array([means.var(ddof=1) / len(means) for means in margins])
    if not errors.any():
        return Estimate(centre)
    freedom = errors.sum() ** 2 / (errors**2 / [len(means) - 1 for means in margins]).sum()
    half = stats.t.ppf(1 - TAIL, freedom) * np.sqrt(errors.sum())
    return Estimate(centre, float(centre - half), float(centre + half))
