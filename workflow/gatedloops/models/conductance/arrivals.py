"""Spikes through a matrix of weights, whose rows they add up, and the adjoint of that."""

from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import inline
from gatedloops.simd.lanes import WIDTH, Floats, Lanes, larger, largest, load, spread, store


class Arrivals(NamedTuple):
    """The spikes of one step, `sources[start:stop]`."""

    sources: NDArray[np.int32]
    start: int
    stop: int


@inline
def spikes_at(trains: SpikeTrains, trial: int, step: int) -> Arrivals:
    starts = trains.starts[np.uint64(trial)]
    return Arrivals(trains.channels, starts[np.uint64(step)], starts[np.uint64(step + 1)])


@inline
def spikes_before(trains: SpikeTrains, trial: int, step: int) -> Arrivals:
    """Those of the step before, which the first step lacks."""
    starts = trains.starts[np.uint64(trial)]
    return Arrivals(trains.channels, starts[np.uint64(max(step - 1, 0))], starts[np.uint64(step)])


@inline
def _sum_of_four(weights: Floats, rows: tuple[int, ...], first: int) -> Lanes:
    a, b, c, d = rows
    pair = load(weights, (a, first)) + load(weights, (b, first))
    return pair + (load(weights, (c, first)) + load(weights, (d, first)))


@inline
def _four_from(sources: NDArray[np.int32], event: int) -> tuple[int, ...]:
    return (
        sources[np.uint64(event)],
        sources[np.uint64(event + 1)],
        sources[np.uint64(event + 2)],
        sources[np.uint64(event + 3)],
    )


@inline
def deliver(g: Floats, weights: Floats, arrivals: Arrivals, peak: float32) -> float32:
    """Add arriving weights to conductances whose largest is `peak`. Returns the new largest."""
    sources, event, stop = arrivals
    if event == stop:
        return peak
    while event + 4 < stop:
        rows, event = _four_from(sources, event), event + 4
        for first in range(0, len(g), WIDTH):
            store(g, (first,), load(g, (first,)) + _sum_of_four(weights, rows, first))
    highest = spread(0)
    for source in sources[event:stop]:
        for first in range(0, len(g), WIDTH):
            summed = load(g, (first,)) + load(weights, (source, first))
            store(g, (first,), summed)
            highest = larger(summed, highest)
    return largest(highest)


@inline
def deliver_to_lanes(g: Lanes, weights: Floats, arrivals: Arrivals, first: int) -> Lanes:
    """`deliver` for the lanes from `first`. It adds in that order, so the same cells fire."""
    sources, event, stop = arrivals
    while event < stop:
        if event + 4 < stop:
            g += _sum_of_four(weights, _four_from(sources, event), first)
            event += 4
        else:
            g += load(weights, (sources[np.uint64(event)], first))
            event += 1
    return g


@inline
def scatter(gradient: Floats, arrivals: Arrivals, d_g: Floats, scale: float32) -> None:
    """The adjoint of `deliver`."""
    for event in range(arrivals.start, arrivals.stop):
        source = arrivals.sources[np.uint64(event)]
        for first in range(0, gradient.shape[1], WIDTH):
            summed = load(gradient, (source, first)) + scale * load(d_g, (first,))
            store(gradient, (source, first), summed)
