"""Spikes as lists of events."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gatedloops.errors import InputError
from gatedloops.simd.jit import kernel

_SOUND, _DISORDERED = -1, -2


class SpikeTrains(NamedTuple):
    """Spike events: `channels[starts[b, k]:starts[b, k + 1]]` fire on step k of presentation b."""

    starts: NDArray[np.int64]
    channels: NDArray[np.int32]
    width: int

    @classmethod
    def from_dense(cls, spikes: ArrayLike) -> Self:
        """Make trains from 0/1 values shaped (presentation, step, channel)."""
        dense = np.asarray(spikes)
        if dense.ndim != 3 or not np.isin(dense, (0, 1)).all():
            raise InputError("spikes must be 0/1 values shaped (presentation, step, channel)")
        return cls.from_events(np.flatnonzero(dense), *dense.shape)

    @classmethod
    def from_events(
        cls, places: NDArray[np.integer], presentations: int, steps: int, width: int
    ) -> Self:
        """Make trains from sorted indices into the flattened dense array. Repeats count once."""
        gaps = np.diff(places, prepend=-1, append=presentations * steps * width)
        if (gaps < 0).any() or not gaps[0] or not gaps[-1]:
            raise InputError("the places of spikes must be sorted, and lie within the trains")
        times, channels = np.divmod(places[gaps[:-1] > 0], width)
        counts = np.bincount(times, minlength=presentations * steps).reshape(presentations, steps)
        starts = np.pad(counts, [(0, 0), (1, 0)]).cumsum().reshape(presentations, steps + 1)
        return cls(starts, channels.astype(np.int32), width)

    @classmethod
    def draw(cls, probability: ArrayLike, steps: int, rng: np.random.Generator) -> Self:
        """Draw independent spikes, with each (presentation, channel)'s `probability` on a step."""
        if not 0 <= steps < 2**31:
            raise InputError(f"steps must be from 0 to 2³¹ - 1, not {steps}")
        chance = np.ascontiguousarray(probability, dtype=np.float64)
        live = np.flatnonzero(chance != 0)
        chances = chance.take(live)
        if chance.ndim != 2 or not ((chances > 0) & (chances <= 1)).all():
            raise InputError("each (presentation, channel) needs 0 to 1 expected spikes a step")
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

    def checked(self) -> "SpikeTrains":
        """A copy that a kernel can trust, even if these arrays are edited before it has run."""
        starts, channels = np.asarray(self.starts), np.asarray(self.channels)
        whole = starts.dtype.kind in "iu" and (channels.dtype.kind in "iu" or not channels.size)
        if not whole or (starts.ndim, channels.ndim) != (2, 1):
            raise InputError("spike trains need whole numbers: 2-D starts and 1-D channels")
        if not len(starts) or starts.shape[1] < 2:
            raise InputError("the spike trains are empty: they need a presentation and a step")
        for channel in (channels.min(), channels.max()) if channels.size else ():
            if not 0 <= channel < self.width:
                raise InputError(f"spike channel {channel} is outside 0 to {self.width - 1}")
        starts, channels = starts.astype(np.int64, order="C"), channels.astype(np.int32)
        fault = _first_fault(starts, channels, np.full(self.width, -1))
        if fault >= 0:
            raise InputError(f"spike channel {fault} fires twice on one step")
        if fault == _DISORDERED:
            raise InputError("the starts of spike trains must rise from 0 to the number of spikes")
        return SpikeTrains(starts, channels, int(self.width))

    def take(self, presentations: NDArray[np.int64] | slice) -> "SpikeTrains":
        """A copy of these presentations."""
        starts = self.starts[np.arange(len(self.starts))[presentations].reshape(-1)]
        parts = [self.channels[first:last] for first, last in starts[:, [0, -1]].tolist()]
        starts += (np.cumsum(starts[:, -1] - starts[:, 0]) - starts[:, -1])[:, None]
        return SpikeTrains(starts, np.concatenate([self.channels[:0], *parts]), self.width)

    def counts(self, weights: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
        """Spike counts shaped (presentation, channel). A spike adds its step's weight, or 1."""
        weights, rows = np.ones(self.steps) if weights is None else weights, []
        for starts in self.starts:
            channels = self.channels[starts[0] : starts[-1]]
            rows.append(np.bincount(channels, weights.repeat(np.diff(starts)), self.width))
        return np.array(rows, float).reshape(-1, self.width)

    def shuffled(self, rng: np.random.Generator) -> "SpikeTrains":
        """Each spike at a random step of its presentation. A channel's coincident spikes merge."""
        presentations, steps = len(self.starts), self.steps
        owners = np.repeat(np.arange(presentations), self.starts[:, -1] - self.starts[:, 0])
        times = owners * steps + rng.integers(steps, size=len(owners))
        places = np.sort(times * self.width + self.channels)
        return self.from_events(places, presentations, steps, self.width)

    def indices(self) -> tuple[NDArray[np.integer], ...]:
        """The presentation, step and channel of each spike."""
        counts = np.diff(self.starts).ravel()
        return *np.divmod(np.repeat(np.arange(len(counts)), counts), self.steps), self.channels

    def dense(self) -> NDArray[np.bool_]:
        """Truth values shaped (presentation, step, channel)."""
        spikes = np.zeros((len(self.starts), self.steps, self.width), bool)
        spikes[self.indices()] = True
        return spikes


@kernel
def _first_fault(
    starts: NDArray[np.int64], channels: NDArray[np.int32], latest: NDArray[np.int64]
) -> int:
    """Find a channel that repeats within a step, or give _DISORDERED or _SOUND.

    `latest` starts at -1, and keeps the index of each channel's latest spike.
    """
    first = 0
    for row in starts:
        if row[0] != first:
            return _DISORDERED
        for last in row:
            if not first <= last <= len(channels):
                return _DISORDERED
            for spike in range(first, last):
                channel = channels[np.uint64(spike)]
                if latest[np.uint64(channel)] >= first:
                    return channel
                latest[np.uint64(channel)] = spike
            first = last
    return _SOUND if first == len(channels) else _DISORDERED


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
