"""Reading positions and sequences from a population. An event is shaped (step, unit)."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]

FEWEST_CELLS = 10
_PLACES_AT_ONCE = 16
_RIDGE, _SHARPNESS, _FARTHEST = 1e-4, 4, 4.5


class PlaceDecoder:
    """A ridge regression of the place code on rates, read as a sharpened mean of the centres."""

    def __init__(self, rates: Array, code: Array, centres: Array) -> None:
        gram, self.centres = (rates.T @ rates).astype(float), centres
        ridge = _RIDGE * (np.trace(gram) / len(gram) or 1) * np.eye(len(gram))
        self.weights = np.linalg.solve(gram + ridge, rates.T @ code).astype(np.float32)

    def __call__(self, rates: Array) -> Array:
        code = np.maximum(rates @ self.weights, 0)
        code = np.maximum(code / np.maximum(code.max(-1, keepdims=True), 1e-30), 1e-3) ** _SHARPNESS
        return code @ self.centres / code.sum(-1, keepdims=True)


def field_slopes(rates: Array, positions: Array, places: Array, width: float) -> Array:
    """Each cell's gradient of rate at each place, shaped (place, unit, 2).

    It is a regression of rates on positions, under Gaussian weights of SD `width` about the place.
    """
    slopes = np.empty((len(places), rates.shape[1], 2))
    tiles = np.unique(places // (2 * width), axis=0, return_inverse=True)[1]
    for tile in range(tiles.max() + 1):
        own = np.flatnonzero(tiles == tile)
        near = _within_reach(positions, places[own], width)
        x, y, known = *positions[near].T.astype(float, order="C"), rates[near].astype(float)
        for some in np.array_split(own, 1 + len(own) // _PLACES_AT_ONCE):
            offsets = np.stack([x - places[some, :1], y - places[some, 1:]], 1)
            distances = np.square(offsets).sum(1, keepdims=True) / (2 * width**2)
            distances -= distances.min(2, keepdims=True)
            weights = np.exp(-distances) * (distances < _FARTHEST)
            offsets -= offsets @ weights.mT / weights.sum(2, keepdims=True)
            weighted = offsets * weights
            moments = (weighted.reshape(-1, len(known)) @ known).reshape(len(some), 2, -1)
            slopes[some] = (np.linalg.pinv(weighted @ offsets.mT) @ moments).mT
    return slopes


def _within_reach(positions: Array, places: Array, width: float) -> NDArray[np.bool_]:
    """The positions that can have weight at any of these neighbouring places."""
    centre = places.mean(0)
    spread = np.hypot(*(places - centre).T).max()
    distances = np.hypot(*(positions - centre).T)
    return distances <= spread + np.hypot(distances.min() + spread, width * (2 * _FARTHEST) ** 0.5)


def trends(events: Array) -> Array:
    """How fast each cell's rate rises in each event, a step. Shaped (event, unit)."""
    steps = np.arange(events.shape[1]) - (events.shape[1] - 1) / 2
    return steps @ events / (steps @ steps)


def sequence_score(rises: Array, slopes: Array) -> float:
    """How well one movement through the cells' fields explains which fire early and which late.

    The `slopes` of the fields are known from other data. A velocity is fitted on every other cell,
    and the score is the correlation of the rises that it predicts with those of the rest. It is 0
    for too few cells, or if they all rise alike.
    """
    if len(rises) < FEWEST_CELLS or not (np.ptp(rises[::2]) and np.ptp(rises[1::2])):
        return 0.0
    fitted, scored = (slopes[half::2] - slopes[half::2].mean(0) for half in (0, 1))
    predicted = scored @ np.linalg.lstsq(fitted, rises[::2] - rises[::2].mean())[0]
    observed = rises[1::2] - rises[1::2].mean()
    return float(predicted @ observed / (np.linalg.norm(predicted) * np.linalg.norm(observed) or 1))


def sequence_scores(
    events: Array, active: NDArray[np.bool_], slopes: Array, rng: np.random.Generator
) -> Array:
    """For each event, its score, and its score with the active cells' slopes shuffled."""
    cells = [(r[used], s[used]) for r, s, used in zip(trends(events), slopes, active, strict=True)]
    return np.array(
        [[sequence_score(r, s), sequence_score(r, rng.permutation(s))] for r, s in cells]
    )
