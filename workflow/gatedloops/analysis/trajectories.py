"""Measures of population activity shaped (step, trial, unit)."""

import numpy as np
from numpy.typing import NDArray
from scipy import signal

from gatedloops.analysis.subspaces import components

Floats = NDArray[np.float64]


def principal_axes(activity: Floats, count: int) -> tuple[Floats, Floats]:
    """The mean, and `count` axes as columns, each with its largest entry positive."""
    samples = activity.reshape(-1, activity.shape[-1])
    mean = samples.mean(0)
    axes = components(samples, count)
    axes = axes * np.sign(axes[np.abs(axes).argmax(0), np.arange(axes.shape[1])])
    return mean, np.pad(axes, [(0, 0), (0, count - axes.shape[1])])


def project(activity: Floats, count: int) -> Floats:
    """Onto its own leading principal components."""
    mean, axes = principal_axes(activity, count)
    return (activity - mean) @ axes


def speed(paths: Floats) -> Floats:
    """Neural velocity: the length of the change into each step. The first is 0."""
    return np.linalg.norm(np.diff(paths, axis=0, prepend=paths[:1]), axis=-1)


def oscillation(paths: Floats) -> float:
    """How far the direction of motion reverses: the depth of the velocity's autocorrelation.

    It is 0 for motion that keeps its direction, and nears 1 over many steady cycles.
    """
    velocity = np.diff(paths, axis=0)
    overlaps = [
        np.sum(velocity[lag:] * velocity[: len(velocity) - lag]) for lag in range(len(velocity))
    ]
    return float(max(0, -min(overlaps) / overlaps[0])) if overlaps and overlaps[0] else 0.0


def turns(paths: Floats) -> Floats:
    """For each trial, the circles through which its direction of motion turns.

    Steps shorter than a hundredth of the trial's longest do not count.
    """
    velocity = np.diff(paths, axis=0)
    lengths = np.linalg.norm(velocity, axis=-1)
    moving = lengths > 0.01 * lengths.max(0, initial=0)
    directions = velocity / np.where(moving, lengths, 1)[..., None]
    angles = np.arccos((directions[1:] * directions[:-1]).sum(-1).clip(-1, 1))
    return (angles * (moving[1:] & moving[:-1])).sum(0) / (2 * np.pi)


def repeating_share(rates: Floats) -> float:
    """Of the units in (step, unit) that are ever active, the share with two or more peaks.

    A peak stands out by a tenth of the unit's largest rate.
    """
    active = rates[:, np.abs(rates).max(0) > 1e-6].T
    peaks = [
        len(signal.find_peaks(unit, prominence=0.1 * np.abs(unit).max())[0]) for unit in active
    ]
    return float(np.mean(np.array(peaks) >= 2)) if peaks else 0.0


def class_share(similarity: Floats, labels: NDArray[np.int64]) -> float:
    """The share of the variance across trials that lies between classes, from inner products."""
    overall = similarity.sum() / len(labels)
    total = np.trace(similarity) - overall
    members = [labels == label for label in np.unique(labels)]
    between = sum(similarity[m][:, m].sum() / m.sum() for m in members) - overall
    return float(between / total) if total > 0 else 0.0
