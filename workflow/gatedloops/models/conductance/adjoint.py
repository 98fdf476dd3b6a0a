"""Backpropagation through the conductance-based network.

It replays one stretch of steps at a time from a kept state, so that its tape stays in the cache.
"""

from typing import NamedTuple

from numpy import float32

from gatedloops.models.conductance.kernel import (
    STRETCH,
    History,
    Network,
    Population,
    fill_row,
    impose,
    inhibit,
    input_of,
    restore,
    restore_inhibition,
    spikes_of,
    step_cells,
)
from gatedloops.models.conductance.membrane import (
    EXCITATION,
    INHIBITION,
    VOLTAGE,
    Cells,
    load_adjoint,
    retreat,
    retreat_lanes,
    scatter,
    store_adjoint,
    surrogate,
)
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, Lanes, load, spread, store
from gatedloops.simd.products import Panels, multiply

SKEW = 3 * WIDTH
"""Unused columns after a row, so that rows of 1,024 cells do not share the same cache sets."""


class Gradients(NamedTuple):
    """The loss's derivatives by the outputs (given) and by the weights (added to).

    Those of a frozen loop have no rows.
    """

    scores: Floats
    counts: Floats
    w_in: Floats
    w_out: Floats
    w_ei: Floats
    w_ie: Floats


class Loop(NamedTuple):
    """The loop's matrices, transposed and damped. Unless it is `exact`, only their means."""

    exact: bool
    mean_ei: float32
    mean_ie: float32
    ei: Panels
    ie: Panels


class Readout(NamedTuple):
    """W_out transposed, and for each step of a stretch the derivative by z W_out."""

    weights: Floats
    by_received: Floats


@inline
def _by_spikes(readout: Readout, row: int, first: int, common: float32) -> tuple[Lanes, ...]:
    """The derivative by the E spikes of four steps. Each loaded weight serves all four."""
    a = b = c = d = spread(common)
    for output in range(len(readout.weights)):
        weight = load(readout.weights, (output, first))
        a += weight * readout.by_received[row, output]
        b += weight * readout.by_received[row + 1, output]
        c += weight * readout.by_received[row + 2, output]
        d += weight * readout.by_received[row + 3, output]
    return a, b, c, d


@separate
def _fill_by_spike(e: Population, readout: Readout, by_count: float32) -> None:
    stay_separate()
    for first in range(0, e.state.shape[1], WIDTH):
        for row in range(0, STRETCH, 4):
            a, b, c, d = _by_spikes(readout, row, first, by_count)
            store(e.rows, (row, first), a)
            store(e.rows, (row + 1, first), b)
            store(e.rows, (row + 2, first), c)
            store(e.rows, (row + 3, first), d)


@inline
def _retreat_row(
    cells: Cells, e: Population, row: int, first: int, wanted: int, d: tuple[Lanes, ...], by: Lanes
) -> tuple[Lanes, ...]:
    d = retreat_lanes(cells, e.tape[row], first, d, by)
    store(e.rows, (row if wanted >> row & 1 else STRETCH, first), d[2])
    return d


@separate
def _retreat_unlooped(
    cells: Cells, e: Population, readout: Readout, by_count: float32, wanted: int
) -> None:
    """Take cells without feedback back through a stretch, each on its own in registers.

    The adjoint of the excitation goes to the rows of `e.rows` whose bit of `wanted` is set, and
    otherwise to a spare row that stays in the cache.
    """
    stay_separate()
    for first in range(0, e.state.shape[1], WIDTH):
        adjoint = load_adjoint(e.adjoint, first)
        for row in range(STRETCH - 4, -1, -4):
            a, b, c, d = _by_spikes(readout, row, first, by_count)
            adjoint = _retreat_row(cells, e, row + 3, first, wanted, adjoint, d)
            adjoint = _retreat_row(cells, e, row + 2, first, wanted, adjoint, c)
            adjoint = _retreat_row(cells, e, row + 1, first, wanted, adjoint, b)
            adjoint = _retreat_row(cells, e, row, first, wanted, adjoint, a)
        store_adjoint(e.adjoint, first, adjoint)


@inline
def _cross_loop(
    e: Population, i: Population, loop: Loop, gradients: Gradients, row: int, damped: float32
) -> None:
    """Go back from the next step's conductances to this step's spikes and their weights."""
    multiply(i.adjoint[EXCITATION : EXCITATION + 1], loop.ei, e.rows[row : row + 1], True)
    multiply(e.adjoint[INHIBITION : INHIBITION + 1], loop.ie, i.rows[:1], False)
    if len(gradients.w_ei):
        scatter(i.adjoint, EXCITATION, damped, spikes_of(e, row, gradients.w_ei))
        scatter(e.adjoint, INHIBITION, damped, spikes_of(i, row, gradients.w_ie))


@kernel
def differentiate(
    net: Network,
    events: SpikeTrains,
    e: Population,
    i: Population,
    history: History,
    gradients: Gradients,
    readout: Readout,
    loop: Loop,
) -> None:
    """Backpropagate through all steps. Replayed spikes are constants."""
    steps, damped = events.starts.shape[1] - 1, net.e.gradient_scale
    replayed = len(net.replay.starts) > 0
    for trial in range(len(gradients.scores)):
        for row in (VOLTAGE, EXCITATION, INHIBITION):
            fill_row(e.adjoint, row, 0)
            fill_row(i.adjoint, row, 0)
        d_score, d_u = load(gradients.scores, (trial, 0)), spread(0)
        by_e_count, by_i_count = gradients.counts[trial, 0], gradients.counts[trial, 1]
        d_excitation, d_inhibition = float32(0), float32(0)
        for time in range(history.e.shape[1] - 1, -1, -1):
            start = time * STRETCH
            rows = min(STRETCH, steps - start)

            restore(e, history.e[trial, time], start)
            if replayed and start:
                impose(i, net.replay, trial, start - 1)
            elif net.looped:
                restore(i, history.i[trial, time], start)
            driven = 0
            for row in range(rows):
                drive = input_of(events, trial, start + row, net.w_in)
                slot = history.slots[trial, start + row]
                if slot:
                    restore_inhibition(e, history.bursts[trial], slot - 1)
                elif net.looped:
                    inhibit(net, e, i, start + row)
                step_cells(net, e, i, drive, trial, start + row, True)
                driven |= (drive.stop > drive.start) << row

            for row in range(rows - 1, -1, -1):
                before = load(history.output, (trial, start + row, 0))
                slope = surrogate(before - 1)
                direct = d_score * slope if net.counted else d_score / steps
                d_before = direct + d_u * (1 - slope)
                d_u = net.output_decay * d_before
                store(readout.by_received, (row, 0), net.output_gain * d_before)
                scatter(readout.by_received, row, float32(1), spikes_of(e, row, gradients.w_out))

            if replayed or not net.looped:
                e.tape[rows:] = 0
                _retreat_unlooped(net.e, e, readout, by_e_count, driven)
                for row in range(rows):
                    scatter(
                        e.rows, row, damped, input_of(events, trial, start + row, gradients.w_in)
                    )
                continue
            _fill_by_spike(e, readout, by_e_count)
            for row in range(rows - 1, -1, -1):
                by_e, by_i = loop.mean_ei * d_excitation, by_i_count + loop.mean_ie * d_inhibition
                if loop.exact:
                    _cross_loop(e, i, loop, gradients, row, damped)
                    by_e, by_i = float32(0), by_i_count
                d_excitation = retreat(net.i, i.adjoint, i.tape[row], i.rows[0], by_i, False, False)
                d_inhibition *= net.e.inhibitory_decay
                d_inhibition += retreat(
                    net.e, e.adjoint, e.tape[row], e.rows[row], by_e, True, loop.exact
                )
                drive = input_of(events, trial, start + row, gradients.w_in)
                scatter(e.adjoint, EXCITATION, damped, drive)
