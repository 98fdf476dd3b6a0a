"""Reading positions and sequences from a population. An event is shaped (step, unit)."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]

FEWEST_CELLS = 10
_RIDGE, _SHARPNESS = 1e-4, 4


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


def sequence_score(times: Array, centres: Array) -> float:
    """How well cells' field centres, known from other data, predict the times at which they peak.

    A direction is fitted on every other cell, and the score is its correlation with the times of
    the rest. It is 0 for too few cells, or if they all peak together.
    """
    if len(times) < FEWEST_CELLS or not (np.ptp(times[::2]) and np.ptp(times[1::2])):
        return 0.0
    fitted, scored = (centres[half::2] - centres[half::2].mean(0) for half in (0, 1))
    predicted = scored @ np.linalg.lstsq(fitted, times[::2] - times[::2].mean())[0]
    observed = times[1::2] - times[1::2].mean()
    return float(predicted @ observed / (np.linalg.norm(predicted) * np.linalg.norm(observed) or 1))


def sequence_scores(
    events: Array, active: NDArray[np.bool_], centres: Array, rng: np.random.Generator
) -> Array:
    """For each event, its score, and its score with the active cells' centres shuffled."""
    cells = [
        (event.argmax(0)[used], centres[used]) for event, used in zip(events, active, strict=True)
    ]
    return np.array(
        [[sequence_score(t, c), sequence_score(t, rng.permutation(c))] for t, c in cells]
    )


def onsets(events: Array) -> NDArray[np.int64]:
    """The step at which each event's mean rate first reaches half of its peak."""
    rate = events.mean(2)
    return (rate >= rate.max(1, keepdims=True) / 2).argmax(1)
