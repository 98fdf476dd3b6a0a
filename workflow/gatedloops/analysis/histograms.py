"""Peri-stimulus time histograms of recorded spikes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, signal

from gatedloops.analysis.bins import bin_of, within

Floats = NDArray[np.float64]

BIN_S, SMOOTHING_S, MARGIN_S = 0.02, 0.1, 0.5
TOLERANCE_S = 1e-6
"""Finer than any recording's clock, and coarser than the error of subtracting two of its times."""
_STANDARD_ERRORS = 5


class Histogram(NamedTuple):
    """z-scored over time. `peaks` counts those in the delay that stand well out of the noise."""

    time_s: Floats
    z: Floats
    peaks: int


def in_window(times: Floats, delay_s: Floats | float) -> NDArray[np.bool_]:
    """Whether each spike lies in its delay or the margins around it."""
    return within(np.abs(times - delay_s / 2) - delay_s / 2, -np.inf, MARGIN_S, TOLERANCE_S)


def histogram(trials: Sequence[Floats], delay_s: float) -> Histogram:
    """From each trial's spike times, where 0 is the start of the delay. A bin holds its start."""
    bins = int(bin_of(delay_s + MARGIN_S + BIN_S / 2, -MARGIN_S, BIN_S, TOLERANCE_S))
    places = (bin_of(times, -MARGIN_S, BIN_S, TOLERANCE_S) for times in trials)
    counts = np.array(
        [np.bincount(k[(k >= 0) & (k < bins)], minlength=bins) for k in places], float
    )
    smooth = ndimage.gaussian_filter1d(counts, SMOOTHING_S / BIN_S, axis=1)
    mean, time_s = smooth.mean(0), ((np.arange(bins) + 0.5) * BIN_S - MARGIN_S).round(6)
    # One trial has no standard error, so none of its peaks can be told from noise.
    error = np.sqrt(smooth.var(0, ddof=1).mean() / len(trials)) if len(trials) > 1 else np.inf
    at = time_s[signal.find_peaks(mean, prominence=_STANDARD_ERRORS * error)[0]]
    z = (mean - mean.mean()) / (mean.std() or 1)
    return Histogram(time_s, z, int(within(at, 0, delay_s).sum()))
