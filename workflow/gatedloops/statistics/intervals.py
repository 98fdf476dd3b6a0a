"""Estimates with 95 % intervals over seeds."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from gatedloops.statistics.tests import Floats

RESAMPLES = 9999


class Estimate(NamedTuple):
    """The interval is missing (NaN) for a single value."""

    value: float
    low: float = np.nan
    high: float = np.nan


def mean(values: Floats) -> Estimate:
    """With Student's interval: a bootstrap of three seeds would be far too narrow."""
    centre = float(np.mean(values))
    if len(values) < 2:
        return Estimate(centre)
    half = stats.t.ppf(0.975, len(values) - 1) * np.std(values, ddof=1) / np.sqrt(len(values))
    return Estimate(centre, float(centre - half), float(centre + half))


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
    half = stats.t.ppf(0.975, freedom) * np.sqrt(errors.sum())
    return Estimate(centre, float(centre - half), float(centre + half))


def bootstrap(statistic: Callable[..., Any], *samples: Floats, paired: bool = False) -> Estimate:
    """A percentile interval, the same on every call. `statistic` reduces along `axis`."""
    value = float(statistic(*samples, axis=-1))
    if min(map(len, samples)) < 2:
        return Estimate(value)
    rng = np.random.default_rng(0)
    picks = [rng.integers(len(sample), size=(RESAMPLES, len(sample))) for sample in samples]
    drawn = (
        sample[picks[0] if paired else pick] for sample, pick in zip(samples, picks, strict=True)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        resampled = statistic(*drawn, axis=-1)
    low, high = np.nanquantile(resampled, [0.025, 0.975], method="inverted_cdf")
    return Estimate(value, float(low), float(high))


def difference_of_means(a: Floats, b: Floats, axis: int) -> Any:
    return a.mean(axis) - b.mean(axis)


def ratio_of_means(a: Floats, b: Floats, axis: int) -> Any:
    """With censored runs held at their cap, these are restricted means."""
    return a.mean(axis) / b.mean(axis)


def rank_correlation(x: Floats, y: Floats, axis: int) -> Any:
    a, b = (stats.rankdata(v, axis=axis) - (v.shape[axis] + 1) / 2 for v in (x, y))
    return (a * b).sum(axis) / np.sqrt((a * a).sum(axis) * (b * b).sum(axis))
