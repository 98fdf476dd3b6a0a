"""Backpropagation through the conductance-based network without its loop.

No cell then depends on another. So a few cells at a time replay a stretch of steps and go back
through it, with their state in registers and a tape that stays in the nearest cache.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.models.conductance.adjoint import Gradients, Readout
from gatedloops.models.conductance.arrivals import Arrivals, deliver_to_lanes
from gatedloops.models.conductance.kernel import History, Network, Spikes
from gatedloops.models.conductance.membrane import (
    EXCITATION,
    LAST_SPIKE,
    TILE,
    VOLTAGE,
    Cells,
    decayed,
    integrate,
    load,
    load_adjoint,
    retreat_tile,
    spread,
    store_adjoint,
)
from gatedloops.models.conductance.readout import fill_by_spike, read_back
from gatedloops.simd import lanes
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import WIDTH, Floats, aligned, prefetch, store, where

STRETCH = 64
"""Time steps between the states kept for the backward pass. A multiple of four."""

_ENTRY = 3 * TILE


class Scratch(NamedTuple):
    """Working memory for a stretch. `rows` has each input spike's step within it."""

    adjoint: Floats
    conductance: Floats
    tape: Floats
    by_spike: Floats
    rows: NDArray[np.int32]


def scratch_for(net: Network) -> Scratch:
    inputs, cells = net.w_in.shape
    return Scratch(
        adjoint=aligned(2, 1, cells),
        conductance=aligned(STRETCH * WIDTH),
        tape=aligned(STRETCH * _ENTRY),
        by_spike=aligned(STRETCH, 1, TILE),
        rows=np.empty(STRETCH * inputs, np.int32),
    )


@inline
def _fill_conductance(
    cells: Cells,
    state: Floats,
    first: int,
    weights: Floats,
    sources: NDArray[np.int32],
    starts: NDArray[np.int64],
    conductance: Floats,
) -> None:
    """Each step's excitation of the WIDTH cells from `first`."""
    g = lanes.load(state, (EXCITATION, first))
    for row in range(len(starts) - 1):
        drive = Arrivals(sources, starts[np.uint64(row)], starts[np.uint64(row + 1)])
        g = deliver_to_lanes(g, weights, drive, first)
        store(conductance, (WIDTH * row,), g)
        g = decayed(g, cells.excitatory_decay)


@inline
def _replay(
    cells: Cells,
    state: Floats,
    start: int,
    first: int,
    conductance: Floats,
    halvings: NDArray[np.int64],
    tape: Floats,
) -> None:
    """Tape a tile's stretch, from its `state` before step `start`."""
    v = load(state, (VOLTAGE, first))
    wait = load(state, (LAST_SPIKE, first)) - (float32(start) - cells.refractory_steps)
    for row in range(len(halvings)):
        before = (v, load(conductance, (WIDTH * row,)), wait, spread(0))
        u = integrate(cells, before, 0, halvings[np.uint64(row)], False, tape, _ENTRY * row, True)
        fires = u >= cells.threshold
        v, wait = where(fires, cells.reset, u), where(fires, cells.refractory_steps, wait) - 1


@inline
def _retreat(
    cells: Cells,
    adjoint: Floats,
    first: int,
    rows: int,
    tape: Floats,
    by_spike: Floats,
    d_g: Floats,
) -> None:
    """Take a tile back through its tape, and fill each step's adjoint of its excitation."""
    d = load_adjoint(adjoint, 0, first)
    for row in range(rows - 1, -1, -1):
        d = retreat_tile(cells, tape, _ENTRY * row, d, load(by_spike, (row, 0, 0)))
        store(d_g, (WIDTH * row,), d[2])
    store_adjoint(adjoint, 0, first, d)


@inline
def _stretch_back(
    net: Network,
    spikes: SpikeTrains,
    history: History,
    gradients: Gradients,
    readout: Readout,
    scratch: Scratch,
    trial: int,
    time: int,
) -> None:
    """Go back through a stretch. Its conductances give way to their adjoints, tile by tile."""
    cells, w_in, (adjoint, conductance, tape, by_spike, rows) = net.e, net.w_in, scratch
    state, start, common = history.e[trial, time], time * STRETCH, gradients.counts[trial, 0]
    stop = min(start + STRETCH, history.output.shape[1])
    starts = spikes.starts[trial, start : stop + 1]
    sources = spikes.channels[starts[0] : starts[-1]]
    halvings = history.halvings[trial, 0, start:stop]
    by_received = readout.by_received[0, start:stop]
    for row in range(stop - start):
        for event in range(starts[row], starts[row + 1]):
            rows[event - starts[0]] = row
    for first in range(0, w_in.shape[1], WIDTH):
        _fill_conductance(cells, state, first, w_in, spikes.channels, starts, conductance)
        for row in range(len(state)):
            prefetch(state, (row, first + WIDTH))
        for source in sources:
            prefetch(w_in, (source, first + WIDTH))
            prefetch(gradients.w_in, (source, first))
        for tile in range(first, first + WIDTH, TILE):
            own = conductance[tile - first :]
            _replay(cells, state, start, tile, own, halvings, tape)
            fill_by_spike(readout.transposed, by_received, common, (tile, tile + TILE), by_spike, 0)
            _retreat(cells, adjoint, tile, stop - start, tape, by_spike, own)
        for event in range(len(sources)):
            d_g, place = lanes.load(conductance, (WIDTH * rows[event],)), (sources[event], first)
            summed = lanes.load(gradients.w_in, place) + cells.gradient_scale * d_g
            store(gradients.w_in, place, summed)


@kernel
def differentiate(
    net: Network,
    spikes: Spikes,
    history: History,
    gradients: Gradients,
    readout: Readout,
    scratch: Scratch,
) -> None:
    """Backpropagate through all steps."""
    for trial in range(len(history.output)):
        scratch.adjoint[:] = 0
        by_scores, voltages = gradients.scores[trial], history.output[trial]
        by_received = readout.by_received[0]
        read_back(net.outputs, spikes.e, trial, by_scores, voltages, by_received, gradients.w_out)
        for time in range(history.e.shape[1] - 1, -1, -1):
            _stretch_back(net, spikes.input, history, gradients, readout, scratch, trial, time)
