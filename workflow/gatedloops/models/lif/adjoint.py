"""The surrogate gradient of the LIF layer's spike counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.models.lif.kernel import RECEIVED, VOLTAGE, Cell
from gatedloops.simd.jit import inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import (
    WIDTH,
    Floats,
    aligned,
    load,
    magnitude,
    prefetch,
    spread,
    store,
    total,
    where,
)
from gatedloops.simd.products import Panels, Spans, add_outer_products, everything, multiply, packed
from gatedloops.simd.synapses import (
    SPIKES,
    Activity,
    Indices,
    Synapses,
    activity_for,
    list_spikes,
    remember,
    restart,
)

_TILE = 8
_BY_VOLTAGE, _BY_CURRENT, _BY_SPIKES, _RETURNED = range(4)
"""Rows of `Scratch.state`. _RETURNED has the product of `Scratch.sent` with Wᵀ."""


class Scratch(NamedTuple):
    """Working memory for a tile of trials. `since` has `replay.since` before each step.

    For each (step × trial), `arrived` has the spikes z that reached it through W, and `sent` the
    derivative by z W. `spans` covers all of W.
    """

    state: Floats
    arrived: Floats
    sent: Floats
    spans: Spans
    panels: Panels
    replay: Activity
    since: Indices


def scratch_for(synapses: Synapses, w: Floats, trials: int, steps: int) -> Scratch:
    """Working memory, given W without padding. Only an ungated W needs a dense product and tile."""
    (units, width), tile = synapses.w.shape, 1 if synapses.gain else min(trials, _TILE)
    return Scratch(
        aligned(4, tile, width),
        aligned(steps * tile, width),
        aligned(steps * tile, width),
        everything(units, units),
        packed(w[:0] if synapses.gain else w, True),
        activity_for(synapses, steps),
        np.empty((steps, units), np.int32),
    )


@kernel
def differentiate(
    cell: Cell,
    synapses: Synapses,
    starts: NDArray[np.int64],
    channels: Indices,
    tape: Floats,
    by_counts: Floats,
    scratch: Scratch,
    by_w_in: Floats,
    by_w: Floats,
) -> None:
    """Add to `by_w_in` and `by_w`."""
    state, steps, remembers = scratch.state, tape.shape[1], len(synapses.powers) > 0
    listed = scratch.replay.fired
    for lead in range(0, len(tape), state.shape[1]):
        trials = min(state.shape[1], len(tape) - lead)
        state[:] = 0
        if remembers:
            _replay(cell, synapses, tape[lead], scratch)
        for step in range(steps - 1, -1, -1):
            first = step * trials
            for row in range(trials):
                trial = lead + row
                arrived, sent = scratch.arrived[first + row], scratch.sent[first + row]
                _step_back(
                    cell,
                    synapses.gain,
                    tape[trial],
                    step,
                    by_counts[trial],
                    state,
                    row,
                    arrived,
                    sent,
                )
                inputs = channels[starts[trial, step] : starts[trial, step + 1]]
                _add_to_rows(by_w_in, inputs, state[_BY_CURRENT, row])
                if synapses.gain:
                    _return_to(listed[: list_spikes(arrived, listed)], synapses.w, sent, state)
            if step and not synapses.gain:
                multiply(scratch.sent[first:], scratch.panels, state[_RETURNED][:trials], False)
            if remembers:
                _through_memory(synapses, scratch, step, by_w)
        add_outer_products(scratch.arrived[: steps * trials], scratch.sent, by_w, scratch.spans)
    for unit in range(len(by_w)):
        by_w[unit, unit] = 0


@inline
def _step_back(
    cell: Cell,
    gain: np.float32,
    tape: Floats,
    step: int,
    by_counts: Floats,
    state: Floats,
    row: int,
    arrived: Floats,
    sent: Floats,
) -> None:
    """Go back through the input η z ⊙ ((z ⊙ z) W), which depends on z by both of its factors."""
    for first in range(0, len(by_counts), WIDTH):
        for kept in range(tape.shape[1]):
            prefetch(tape, (max(step - 2, 0), kept, first))
        v = load(tape, (step, VOLTAGE, first))
        by_z = load(state, (_RETURNED, row, first))
        if gain:
            by_z = where(v > cell.threshold, 2 * by_z, 0) + load(state, (_BY_SPIKES, row, first))
        distance = 1 + cell.surrogate_slope * magnitude(v - cell.threshold)
        by_v = where(v > cell.threshold, 0, load(state, (_BY_VOLTAGE, row, first)))
        by_v += (by_z + load(by_counts, (first,))) / (distance * distance)
        by_i = cell.leak * by_v + cell.current_decay * load(state, (_BY_CURRENT, row, first))
        store(state, (_BY_VOLTAGE, row, first), by_v - cell.leak * by_v)
        store(state, (_BY_CURRENT, row, first), by_i)
        z = spread(0)
        if step:
            z = where(load(tape, (step - 1, VOLTAGE, first)) > cell.threshold, 1, 0)
        if gain:
            by_i *= gain
            store(state, (_BY_SPIKES, row, first), by_i * load(tape, (step, RECEIVED, first)))
            by_i *= z
        store(arrived, (first,), z)
        store(sent, (first,), by_i)


@separate
def _add_to_rows(matrix: Floats, rows: Indices, values: Floats) -> None:
    stay_separate()
    for first in range(0, len(values), WIDTH):
        added = load(values, (first,))
        for row in rows:
            store(matrix, (row, first), load(matrix, (row, first)) + added)


@inline
def _return_to(fired: Indices, w: Floats, sent: Floats, state: Floats) -> None:
    """Go back through W to the cells that fired, the only ones that need it under a gate."""
    for unit in fired:
        returned = spread(0)
        for first in range(0, w.shape[1], WIDTH):
            returned += load(w, (unit, first)) * load(sent, (first,))
        state[_RETURNED, 0, unit] = total(returned)


@inline
def _replay(cell: Cell, synapses: Synapses, tape: Floats, scratch: Scratch) -> None:
    now = scratch.replay
    now.values[:] = 0
    restart(now)
    for step in range(len(tape)):
        for unit in range(len(now.since)):
            scratch.since[step, unit] = now.since[unit]
        remember(synapses, now, list_spikes(now.values[SPIKES], now.fired), step)
        for first in range(0, tape.shape[2], WIDTH):
            z = where(load(tape, (step, VOLTAGE, first)) > cell.threshold, 1, 0)
            store(now.values, (SPIKES, first), z)


@separate
def _through_memory(synapses: Synapses, scratch: Scratch, step: int, by_w: Floats) -> None:
    """The part of the input that passes through λ M_before, which is held constant."""
    stay_separate()
    state = scratch.state
    for unit in range(len(by_w)):
        last = scratch.since[step, unit]
        if last < 0:
            continue
        factor, by_z = synapses.powers[step - last], spread(0)
        for first in range(0, by_w.shape[1], WIDTH):
            gate = factor * load(scratch.replay.gates, (last, unit, first))
            through = gate * load(state, (_BY_CURRENT, 0, first))
            by_z += through * load(synapses.w, (unit, first))
            if scratch.arrived[step, unit]:
                store(by_w, (unit, first), load(by_w, (unit, first)) + through)
        state[_BY_SPIKES, 0, unit] += total(by_z)
