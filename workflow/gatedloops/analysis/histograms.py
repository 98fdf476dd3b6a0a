"""Peri-stimulus time histograms of recorded spikes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, signal

Floats = NDArray[np.float64]

BIN_S, SMOOTHING_S, MARGIN_S = 0.02, 0.1, 0.5
_STANDARD_ERRORS = 5


class Histogram(NamedTuple):
    """z-scored over time. `peaks` counts those in the delay that stand well out of the noise."""

    time_s: Floats
    z: Floats
    peaks: int


def histogram(trials: Sequence[Floats], delay_s: float) -> Histogram:
    """From each trial's spike times, where 0 is the start of the delay."""
    edges = np.arange(-MARGIN_S, delay_s + MARGIN_S + BIN_S / 2, BIN_S)
    counts = np.array([np.histogram(times, edges)[0] for times in trials], float)
    smooth = ndimage.gaussian_filter1d(counts, SMOOTHING_S / BIN_S, axis=1)
    mean, time_s = smooth.mean(0), edges[:-1] + BIN_S / 2
    # One trial has no standard error, so none of its peaks can be told from noise.
    error = np.sqrt(smooth.var(0, ddof=1).mean() / len(trials)) if len(trials) > 1 else np.inf
    at = time_s[signal.find_peaks(mean, prominence=_STANDARD_ERRORS * error)[0]]
    z = (mean - mean.mean()) / (mean.std() or 1)
    return Histogram(time_s, z, int(((at >= 0) & (at <= delay_s)).sum()))
