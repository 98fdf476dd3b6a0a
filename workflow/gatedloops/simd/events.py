"""Spikes as lists of events."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gatedloops.simd.jit import kernel


class SpikeTrains(NamedTuple):
    """On step k of presentation b, `channels[starts[b, k]:starts[b, k + 1]]` fire."""

    starts: NDArray[np.int64]
    channels: NDArray[np.int32]
    width: int

    @classmethod
    def from_dense(cls, spikes: ArrayLike) -> Self:
        """From 0/1 values shaped (presentation, step, channel)."""
        dense = np.asarray(spikes)
        if dense.ndim != 3 or not np.isin(dense, (0, 1)).all():
            raise ValueError("spikes must be 0/1 values shaped (presentation, step, channel)")
        return cls.from_events(np.flatnonzero(dense), *dense.shape)

    @classmethod
    def from_events(
        cls, places: NDArray[np.integer], presentations: int, steps: int, width: int
    ) -> Self:
        """From the spikes' sorted indices in the flattened dense array. Repeats count once."""
        times, channels = np.divmod(places[np.diff(places, prepend=-1) > 0], width)
        counts = np.bincount(times, minlength=presentations * steps).reshape(presentations, steps)
        starts = np.pad(counts, [(0, 0), (1, 0)]).cumsum().reshape(presentations, steps + 1)
        return cls(starts, channels.astype(np.int32), width)

    @classmethod
    def draw(cls, probability: ArrayLike, steps: int, rng: np.random.Generator) -> Self:
        """Each (presentation, channel) fires on each step independently with its `probability`."""
        chance = np.ascontiguousarray(probability, dtype=np.float64)
        live = np.flatnonzero(chance != 0)
        chances = chance.take(live)
        if chance.ndim != 2 or not ((chances > 0) & (chances <= 1)).all():
            raise ValueError("each (presentation, channel) needs 0 to 1 expected spikes a step")
        with np.errstate(divide="ignore"):
            mean_gaps = -1 / np.log1p(-chances)
        # A gap for every spike, and one more for each channel to leave the trial; with a margin.
        expected = chances.sum() * steps
        size = int(expected + 4 * math.sqrt(expected)) + len(live) + 1
        gaps, starts = np.empty(0), np.empty((len(chance), steps + 1), np.int64)
        used = -1
        while used < 0:
            more = rng.standard_exponential(size)
            gaps = np.concatenate([gaps, more]) if len(gaps) else more
            times, owners, channels = np.empty((3, len(gaps)), np.int32)
            used = _place(live, chance.shape[1], mean_gaps, gaps, times, owners, starts, channels)
        return cls(starts, channels[:used].copy(), chance.shape[1])

    @property
    def steps(self) -> int:
        return self.starts.shape[1] - 1

    def take(self, presentations: NDArray[np.int64]) -> "SpikeTrains":
        starts = self.starts[presentations]
        parts = [self.channels[first:last] for first, last in starts[:, :: self.steps].tolist()]
        ends = np.cumsum([len(part) for part in parts])
        starts += (ends - starts[:, -1])[:, None]
        return SpikeTrains(starts, np.concatenate(parts), self.width)

    def counts(self, weights: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
        """Shaped (presentation, channel). A spike counts as its step's weight, or as 1."""
        weights, rows = np.ones(self.steps) if weights is None else weights, []
        for starts in self.starts:
            channels = self.channels[starts[0] : starts[-1]]
            rows.append(np.bincount(channels, weights.repeat(np.diff(starts)), self.width))
        return np.array(rows, float)

    def shuffled(self, rng: np.random.Generator) -> "SpikeTrains":
        """Each spike at a random step of its presentation. A channel's coincident spikes merge."""
        presentations, steps = len(self.starts), self.steps
        owners = np.repeat(np.arange(presentations), self.starts[:, -1] - self.starts[:, 0])
        times = owners * steps + rng.integers(steps, size=len(owners))
        places = np.sort(times * self.width + self.channels)
        return self.from_events(places, presentations, steps, self.width)

    def dense(self) -> NDArray[np.bool_]:
        """Shaped (presentation, step, channel)."""
        counts = np.diff(self.starts)
        spikes = np.zeros((counts.size, self.width), bool)
        spikes[np.repeat(np.arange(counts.size), counts.ravel()), self.channels] = True
        return spikes.reshape(*counts.shape, self.width)


@kernel
def _place(
    live: NDArray[np.int64],
    width: int,
    mean_gaps: NDArray[np.float64],
    gaps: NDArray[np.float64],
    times: NDArray[np.int32],
    owners: NDArray[np.int32],
    starts: NDArray[np.int64],
    channels: NDArray[np.int32],
) -> int:
    """Turn exponential `gaps` into geometric ones, and sort the spikes by step.

    `live` numbers the (presentation × channel) that can fire, each with its mean gap.
    Returns the number of spikes, or -1 if the gaps ran out.
    """
    steps = starts.shape[1] - 1
    drawn = count = index = 0
    for trial in range(len(starts)):
        first = count
        starts[trial] = 0
        while index < len(live) and live[index] < (trial + 1) * width:
            channel, mean_gap, time = live[index] - trial * width, mean_gaps[index], -1.0
            index += 1
            while True:
                if drawn == len(gaps):
                    return -1
                time += 1 + np.floor(gaps[np.uint64(drawn)] * mean_gap)
                drawn += 1
                if not time < steps:
                    break
                times[np.uint64(count)], owners[np.uint64(count)] = time, channel
                count += 1
        for step in times[first:count]:
            starts[trial, np.uint64(step)] += 1
        end = first
        for step in range(steps + 1):
            end += starts[trial, step]
            starts[trial, step] = end
        for spike in range(count - 1, first - 1, -1):
            at = np.uint64(times[np.uint64(spike)])
            starts[trial, at] -= 1
            channels[np.uint64(starts[trial, at])] = owners[np.uint64(spike)]
    return count
