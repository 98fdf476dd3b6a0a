"""Classifying with a network that has no readout: each unit is given the class that it prefers."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

Vote = Literal["mean", "total", "most_active"]


class Labels:
    """Units start in equal blocks of each class."""

    def __init__(self, units: int, classes: int) -> None:
        self.of_unit = np.arange(units) * classes // units
        self._spikes, self._shown = np.zeros((classes, units)), np.zeros(classes)

    def observe(self, counts: NDArray[np.floating], classes: NDArray[np.int64]) -> None:
        """`counts` is shaped (sample, unit)."""
        shown = np.eye(len(self._shown))[classes]
        self._spikes += shown.T @ counts
        self._shown += shown.sum(0)

    def assign(self) -> None:
        """By the mean count since the last assignment. A silent unit keeps its class."""
        preferred = (self._spikes / np.maximum(self._shown, 1)[:, None]).argmax(0)
        self.of_unit[:] = np.where(self._spikes.any(0), preferred, self.of_unit)
        self._spikes[:], self._shown[:] = 0, 0

    def predict(self, counts: NDArray[np.floating], vote: Vote) -> NDArray[np.int64]:
        """The class of the most active unit, or the class with the highest mean or total count."""
        if vote == "most_active":
            return self.of_unit[counts.argmax(1)]
        members = np.eye(len(self._shown))[self.of_unit]
        voters = np.maximum(members.sum(0), 1) if vote == "mean" else 1
        return (counts @ members / voters).argmax(1)
