"""Backpropagation through the conductance-based network without its loop.

No cell then depends on another. So a tile of cells replays a stretch of steps and goes back through
it with its state in registers, on a tape that stays in the nearest cache.
"""

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.models.conductance.adjoint import Gradients, Readout
from gatedloops.models.conductance.arrivals import Arrivals, deliver_to_tile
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
from gatedloops.simd.jit import kernel, separate, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, prefetch, store, where

STRETCH = 64
"""Time steps between the states kept for the backward pass. A multiple of four."""

ENTRY = 3 * TILE
"""The length of a step on the tape."""


@separate
def _replay(
    cells: Cells,
    state: Floats,
    start: int,
    first: int,
    weights: Floats,
    sources: NDArray[np.int32],
    starts: NDArray[np.int64],
    halvings: NDArray[np.int16],
    quadratic: bool,
    tape: Floats,
) -> None:
    """Tape a tile's stretch, from its `state` before step `start`."""
    stay_separate()
    v, g = load(state, (VOLTAGE, first)), load(state, (EXCITATION, first))
    wait = load(state, (LAST_SPIKE, first)) - (float32(start) - cells.refractory_steps)
    for row in range(len(halvings)):
        drive = Arrivals(sources, starts[np.uint64(row)], starts[np.uint64(row + 1)])
        g = deliver_to_tile(g, weights, drive, first)
        halved = -1 if quadratic else halvings[np.uint64(row)]
        u = integrate(cells, (v, g, wait, spread(0)), 0, halved, False, tape, ENTRY * row, True)
        fires = u >= cells.threshold
        v, wait = where(fires, cells.reset, u), where(fires, cells.refractory_steps, wait) - 1
        g = decayed(g, cells.excitatory_decay)


@separate
def _retreat(
    cells: Cells,
    adjoint: Floats,
    first: int,
    gradient: Floats,
    sources: NDArray[np.int32],
    starts: NDArray[np.int64],
    tape: Floats,
    by_spike: Floats,
) -> None:
    stay_separate()
    d = load_adjoint(adjoint, 0, first)
    for row in range(len(starts) - 2, -1, -1):
        d = retreat_tile(cells, tape, ENTRY * row, d, load(by_spike, (row, 0, 0)))
        for event in range(starts[np.uint64(row)], starts[np.uint64(row + 1)]):
            place = (sources[np.uint64(event)], first)
            store(gradient, place, load(gradient, place) + cells.gradient_scale * d[2])
    store_adjoint(adjoint, 0, first, d)


@kernel
def differentiate(
    net: Network,
    spikes: Spikes,
    history: History,
    gradients: Gradients,
    readout: Readout,
    adjoint: Floats,
    tape: Floats,
    by_spike: Floats,
) -> None:
    """Backpropagate through all steps. The last three are working memory."""
    cells, w_in, sources, by_received = (
        net.e,
        net.w_in,
        spikes.input.channels,
        readout.by_received[0],
    )
    for trial in range(len(history.output)):
        adjoint[:] = 0
        by_scores, voltages = gradients.scores[trial], history.output[trial]
        read_back(net.outputs, spikes.e, trial, by_scores, voltages, by_received, gradients.w_out)
        for time in range(history.e.shape[1] - 1, -1, -1):
            state, start = history.e[trial, time], time * STRETCH
            stop = min(start + STRETCH, len(voltages))
            starts = spikes.input.starts[trial, start : stop + 1]
            halvings, quadratic = history.halvings[trial, 0, start:stop], True
            for halved in halvings:
                quadratic &= halved < 0
            for first in range(0, w_in.shape[1], TILE):
                if first % WIDTH == 0:
                    for source in sources[starts[0] : starts[-1]]:
                        prefetch(w_in, (source, first + WIDTH))
                        prefetch(gradients.w_in, (source, first))
                tile, common = (first, first + TILE), gradients.counts[trial, 0]
                fill_by_spike(
                    readout.transposed, by_received[start:stop], common, tile, by_spike, 0
                )
                if quadratic:
                    _replay(cells, state, start, first, w_in, sources, starts, halvings, True, tape)
                else:
                    _replay(
                        cells, state, start, first, w_in, sources, starts, halvings, False, tape
                    )
                _retreat(cells, adjoint, first, gradients.w_in, sources, starts, tape, by_spike)
