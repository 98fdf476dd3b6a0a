"""Rate maps, shaped (unit, row, column) with NaN where the animal never went, and their scores."""

import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage, sparse
from scipy.interpolate import CubicSpline

from gatedloops.analysis.bins import bin_of, within

Array = NDArray[np.floating]


def rate_maps(rates: Array, positions: Array, radius: float, bins: int) -> Array:
    """From rates shaped (sample, unit), on a square that reaches `radius` from the origin."""
    column, row = bin_of(positions, -radius, 2 * radius / bins).clip(0, bins - 1).T
    places, ones = (row * bins + column, np.arange(len(rates))), np.ones(len(rates), rates.dtype)
    visits = sparse.csr_array((ones, places), (bins**2, len(rates)))
    counts = visits.sum(1)[:, None]
    return np.where(counts > 0, visits @ rates / np.maximum(counts, 1), np.nan).T.reshape(
        -1, bins, bins
    )


def spatial_information(maps: Array) -> Array:
    """Skaggs's measure in bits a spike, with every visited bin weighted alike. 0 if silent."""
    visited = maps[:, np.isfinite(maps[0])]
    relative = visited / np.maximum(visited.mean(1, keepdims=True), 1e-30)
    return (relative * np.log2(np.maximum(relative, 1e-30))).mean(1)


def correlations(one: Array, other: Array) -> Array:
    """Of each unit's two maps, over the bins that both have. NaN if either is flat."""
    shared = np.isfinite(one[0] + other[0])
    return _pearson(one[:, shared], other[:, shared])


def grid_scores(maps: Array) -> Array:
    """The least correlation of the autocorrelogram with itself turned by 60° or 120°, less the
    greatest at 30°, 90° or 150°, on whichever of several rings gives most. -2 if flat."""
    bins, lagged = maps.shape[1], _autocovariance(maps)
    y, x = np.mgrid[1 - bins : bins, 1 - bins : bins]
    radius, angle = np.hypot(y, x), np.arctan2(y, x)
    near = within(radius, 0, 0.7 * bins)
    turned = {0: lagged[:, near]}
    for degrees in range(30, 180, 30):
        towards = angle[near] + np.radians(degrees)
        places = radius[near] * np.stack([np.sin(towards), np.cos(towards)]) + bins - 1
        turned[degrees] = np.stack([ndimage.map_coordinates(m, places, order=1) for m in lagged])
    scores = []
    for outer in np.linspace(0.25, 0.7, 7) * bins:
        ring = within(radius[near], 0.4 * outer, outer)
        like = {d: _pearson(turned[0][:, ring], values[:, ring]) for d, values in turned.items()}
        scores.append(np.minimum(like[60], like[120]) - np.max([like[30], like[90], like[150]], 0))
    return np.nan_to_num(scores, nan=-2).max(0)


def without_orientation(maps: Array, rng: np.random.Generator) -> Array:
    """Random maps with each one's autocovariance at each distance, the same in all directions.

    Shuffling bins would also destroy smoothness, and any smooth map would then look unusual.
    """
    bins = maps.shape[1]
    distances, rings = np.unique(
        np.hypot(*np.mgrid[1 - bins : bins, 1 - bins : bins]), return_inverse=True
    )
    members = np.eye(bins * 2)[distances.round().astype(int)][rings.ravel()]
    by_ring = _autocovariance(maps).reshape(len(maps), -1) @ members / np.maximum(members.sum(0), 1)
    # Long lags rest on few pairs of bins, so they are faded out.
    fade = np.cos(np.pi / 2 * np.minimum(distances / bins, 1) ** 2) ** 2
    even = (
        CubicSpline(np.arange(-bins, 2 * bins), np.hstack([by_ring[:, bins:0:-1], by_ring]), 1)(
            distances
        )
        * fade
    )[:, rings]
    amplitude = np.sqrt(np.maximum(fft.fft2(fft.ifftshift(even, (1, 2))).real, 0))
    drawn = fft.ifft2(fft.fft2(rng.standard_normal(even.shape)) * amplitude).real
    return np.where(np.isfinite(maps), drawn[:, :bins, :bins], np.nan)


def _autocovariance(maps: Array) -> Array:
    centred = np.nan_to_num(maps - np.nanmean(maps, (1, 2), keepdims=True))
    overlap = _autocorrelate(np.isfinite(maps[:1]).astype(np.float32))
    return _autocorrelate(centred) / np.maximum(overlap, 1)


def _autocorrelate(maps: Array) -> Array:
    size = (2 * maps.shape[1] - 1,) * 2
    return fft.fftshift(fft.irfft2(np.abs(fft.rfft2(maps, size)) ** 2, size), (1, 2))


def _pearson(a: Array, b: Array) -> Array:
    a, b = (x.astype(float) - x.mean(1, float, keepdims=True) for x in (a, b))
    scale = np.sqrt((a * a).sum(1) * (b * b).sum(1))
    return (a * b).sum(1) / np.where(scale > 0, scale, np.nan)
