"""The leaky output units over a whole presentation, forward and adjoint."""

from typing import NamedTuple

import numpy as np
from numpy import float32

from gatedloops.models.conductance import membrane
from gatedloops.models.conductance.arrivals import spikes_at
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import Floats, lanes_of, store, where

OUTPUTS = 16
"""Outputs computed on together. Their weights from one cell fill a cache line."""

load, spread = lanes_of(OUTPUTS)


class Outputs(NamedTuple):
    """With `counted`, a score is an output's spike count instead of its mean voltage."""

    weights: Floats
    decay: float32
    gain: float32
    counted: bool


@separate
def read_out(
    outputs: Outputs, fired: SpikeTrains, trial: int, scores: Floats, voltages: Floats
) -> None:
    """Fill `scores`, and unless it is empty, each step's `voltages` before their reset."""
    stay_separate()
    steps = fired.starts.shape[1] - 1
    for first in range(0, len(scores), OUTPUTS):
        u = summed = spread(0)
        for step in range(steps):
            received, (cells, start, stop) = spread(0), spikes_at(fired, trial, step)
            for spike in range(start, stop):
                received += load(outputs.weights, (cells[np.uint64(spike)], first))
            u = outputs.decay * u + outputs.gain * received
            summed += where(u >= 1, spread(1), 0) if outputs.counted else u
            if len(voltages):
                store(voltages, (step, first), u)
            u = where(u >= 1, u - 1, u)
        store(scores, (first,), summed if outputs.counted else summed / steps)


@separate
def read_back(
    outputs: Outputs,
    fired: SpikeTrains,
    trial: int,
    by_scores: Floats,
    voltages: Floats,
    by_received: Floats,
    gradient: Floats,
) -> None:
    """Fill each step's derivative by z W_out, and add to the `gradient` of W_out."""
    stay_separate()
    steps = len(voltages)
    for first in range(0, len(by_scores), OUTPUTS):
        d_score, d_u = load(by_scores, (first,)), spread(0)
        for step in range(steps - 1, -1, -1):
            slope = membrane.through_spike(1, load(voltages, (step, first)) - 1)
            direct = d_score * slope if outputs.counted else d_score / steps
            d_before = direct + d_u * (1 - slope)
            d_u, d_received = outputs.decay * d_before, outputs.gain * d_before
            store(by_received, (step, first), d_received)
            cells, start, stop = spikes_at(fired, trial, step)
            for spike in range(start, stop):
                place = (cells[np.uint64(spike)], first)
                store(gradient, place, load(gradient, place) + d_received)


@inline
def fill_by_spike(
    transposed: Floats,
    by_received: Floats,
    common: float32,
    cells: tuple[int, int],
    by_spike: Floats,
    member: int,
) -> None:
    """The derivative by the spikes of a range of `cells`, as (step, member, cell in the range).

    It is `common` + `by_received` W_outᵀ. Steps go in fours, which share each loaded weight.
    """
    for first in range(cells[0], cells[1], membrane.TILE):
        for row in range(0, len(by_received), 4):
            a = b = c = d = membrane.spread(common)
            for output in range(len(transposed)):
                weight = membrane.load(transposed, (output, first))
                a += weight * by_received[np.uint64(row), output]
                b += weight * by_received[np.uint64(row + 1), output]
                c += weight * by_received[np.uint64(row + 2), output]
                d += weight * by_received[np.uint64(row + 3), output]
            store(by_spike, (row, member, first - cells[0]), a)
            store(by_spike, (row + 1, member, first - cells[0]), b)
            store(by_spike, (row + 2, member, first - cells[0]), c)
            store(by_spike, (row + 3, member, first - cells[0]), d)
