"""Finding a task's few delays in their measured lengths, which carry noise and jitter."""

import itertools

import numpy as np
from numpy.typing import NDArray

from gatedloops.analysis.histograms import BIN_S

Floats = NDArray[np.float64]

_LEAST_GAP_S = 2 * BIN_S
_CLEAR_GAP, _WIDEST = 0.15, 0.5
"""Shares of a delay: a gap that always parts two groups, and the range that one group may span."""


def nominal(measured: Floats) -> Floats:
    """For each trial's delay, the median of its group. Raises ValueError if there are no groups."""
    groups = _groups(np.sort(measured))
    gaps = [np.inf, *(b[0] - a[-1] for a, b in itertools.pairwise(groups)), np.inf]
    for k, group in enumerate(groups):
        if np.ptp(group) > min(_WIDEST * np.median(group), *gaps[k : k + 2]):
            raise ValueError(
                f"the delays, from {measured.min():g} to {measured.max():g} s, do not fall into "
                "separate lengths; give each trial the length that was intended"
            )
        if len(group) == 1 < max(map(len, groups)):
            raise ValueError(
                f"only one trial has a delay near {group[0]:g} s, and a histogram needs more; "
                "leave it out, or give it the length that was intended"
            )
    medians = np.array([np.median(group) for group in groups]).round(6)
    return medians[np.searchsorted([group[-1] for group in groups], measured)]


def _groups(ordered: Floats) -> list[Floats]:
    """Narrow gaps count only if every length is shared by several trials, to within a bin."""
    runs = np.split(ordered, np.flatnonzero(np.diff(ordered) > _LEAST_GAP_S) + 1)
    exact = all(len(run) > 1 and np.ptp(run) <= BIN_S for run in runs)
    groups = runs[:1]
    for run in runs[1:]:
        if exact or run[0] > (1 + _CLEAR_GAP) * groups[-1][-1]:
            groups.append(run)
        else:
            groups[-1] = np.append(groups[-1], run)
    return groups
