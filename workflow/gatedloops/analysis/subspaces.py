"""Angles between the subspaces in which populations are active. Activity is (sample, unit)."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh, subspace_angles
from scipy.optimize import least_squares
from scipy.special import expit

Array = NDArray[np.floating]


def components(activity: Array, count: int) -> Array:
    """The leading principal axes, shaped (unit, count)."""
    centred = activity.astype(float) - activity.mean(0)
    if len(centred) < centred.shape[1]:
        return np.linalg.svd(centred, full_matrices=False)[2][:count].T
    return eigh(centred.T @ centred)[1][:, : -count - 1 : -1]


def in_three_components(groups: Array) -> Array:
    """Two groups of points, shaped (2, point, unit), in their joint leading components."""
    points = groups.reshape(-1, groups.shape[2])
    return (groups - points.mean(0)) @ components(points, 3)


def plane_cosine(groups: Array) -> float:
    """The cosine of the angle between the planes that fit each group best, in those components.

    A group's points go round its plane. The sign is negative if the two go opposite ways.
    """
    first, second = map(_normal, in_three_components(groups))
    return float(first @ second)


def _normal(points: Array) -> Array:
    normal = np.cross(*components(points, 2).T)
    circulation = np.cross(points, np.roll(points, -1, 0)).sum(0)
    return normal if normal @ circulation >= 0 else -normal


def principal_angles(one: Array, other: Array, count: int) -> Array:
    """In degrees and from the smallest, between two populations' axes, unit for unit."""
    return np.degrees(subspace_angles(components(one, count), components(other, count)))[::-1]


def canonical_angles(one: Array, other: Array, count: int) -> Array:
    """Between their leading components' time courses, so that the order of units does not count."""
    scores = ((x - x.mean(0)) @ components(x, count) for x in (one, other))
    return np.degrees(subspace_angles(*scores))[::-1]


def logistic_fit(times: Array, values: Array) -> Array:
    """The closest a + b / (1 + exp(-k (t - t₀))) to cosines, at those times."""
    scaled = (times - times.mean()) / np.ptp(times)

    def curve(p: Array) -> Array:
        return p[0] + (p[1] - p[0]) * expit(p[2] * (scaled - p[3]))

    ends, limits = np.clip(values[[0, -1]], 0, 1), ([0, 0, 1, -0.5], [1, 1, 200, 0.5])
    starts = ([*ends, 20, middle] for middle in (-0.25, 0, 0.25))
    fits = (least_squares(lambda p: curve(p) - values, start, bounds=limits) for start in starts)
    return curve(min(fits, key=lambda fit: fit.cost).x)
