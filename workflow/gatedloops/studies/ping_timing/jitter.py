"""Moving spikes in time, while each cell keeps its count."""

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import kernel

Steps = NDArray[np.int64]


def by_cell(trains: SpikeTrains, sd_steps: float, rng: np.random.Generator) -> SpikeTrains:
    """Each spike moves by a Gaussian offset of its own, and is reflected at the trial's ends."""
    step = trains.indices()[1]
    return _at(trains, _reflected(step + _offsets(sd_steps, len(step), rng), 0, trains.steps - 1))


def by_burst(
    trains: SpikeTrains, sd_steps: float, block_steps: int, rng: np.random.Generator
) -> SpikeTrains:
    """Each block of a fixed clock moves as a whole. Its offset is reflected, so it stays rigid."""
    presentation, step, _ = trains.indices()
    first = np.arange(0, trains.steps, block_steps)
    offsets = _offsets(sd_steps, (len(trains.starts), len(first)), rng)
    offsets = _reflected(offsets, -first, (trains.steps - first - block_steps).clip(0))
    return _at(trains, step + offsets[presentation, step // block_steps])


def _offsets(sd_steps: float, shape: int | tuple[int, int], rng: np.random.Generator) -> Steps:
    return np.rint(sd_steps * rng.standard_normal(shape)).astype(np.int64)


def _reflected(values: Steps, low: int | Steps, high: int | Steps) -> Steps:
    span = np.subtract(high, low)
    return high - np.abs((values - low) % np.maximum(2 * span, 1) - span)


def _at(trains: SpikeTrains, steps: Steps) -> SpikeTrains:
    """The same spikes at other steps."""
    _part(trains.starts, trains.channels, steps, np.full((trains.steps, trains.width), -1))
    places = (trains.indices()[0] * trains.steps + steps) * trains.width + trains.channels
    return SpikeTrains.from_events(np.sort(places), len(trains.starts), trains.steps, trains.width)


@kernel
def _part(starts: Steps, channels: NDArray[np.int32], steps: Steps, holder: Steps) -> None:
    """Of two spikes of a cell on one step, move the later to the nearest free step.

    `holder` starts at -1, and keeps the last presentation to use each (step, channel).
    """
    for presentation in range(len(starts)):
        for spike in range(starts[presentation, 0], starts[presentation, -1]):
            step, channel, leap = steps[spike], channels[spike], 0
            while not 0 <= step < len(holder) or holder[step, channel] == presentation:
                leap += 1
                step += leap if leap % 2 else -leap
            steps[spike], holder[step, channel] = step, presentation
