"""The whole conductance-based network through time, forward.

Populations are padded to a multiple of WIDTH with cells that are refractory for ever.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.models.conductance.arrivals import deliver, spikes_at, spikes_before
from gatedloops.models.conductance.membrane import (
    EXCITATION,
    INHIBITION,
    LAST_SPIKE,
    TILE,
    VOLTAGE,
    Cells,
    advance,
    halvings_for,
    load,
    spread,
)
from gatedloops.models.conductance.readout import Outputs, read_out
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import WIDTH, Floats, count_bits, lowest_bit, occupied, store

_BURST = 4


class Network(NamedTuple):
    """The weights and constants. If `replayed`, the I cells' spikes are given."""

    e: Cells
    i: Cells
    w_in: Floats
    w_ei: Floats
    w_ie: Floats
    outputs: Outputs
    looped: bool
    replayed: bool


class Population(NamedTuple):
    """Working memory. `marks` and `words` are one memory, with a bit for each cell that fires."""

    size: int
    state: Floats
    marks: Floats
    words: NDArray[np.uint32]


class Spikes(NamedTuple):
    """Each population's trains need room for all that it could fire, and one more."""

    input: SpikeTrains
    e: SpikeTrains
    i: SpikeTrains


class History(NamedTuple):
    """The state before every `interval`-th step, as (presentation, time, row, cell).

    For the backward pass, every step has its `output` voltages and its E and I cells' `halvings`.
    Delivering a burst of I spikes reads most of W_IE. So while there is room, the inhibition after
    each is kept in `bursts`, and `slots` has its place there, from 1, by (presentation, step).
    """

    interval: int
    e: Floats
    i: Floats
    output: Floats
    halvings: NDArray[np.int64]
    bursts: Floats
    slots: NDArray[np.int32]


@inline
def copy_row(source: Floats, target: Floats) -> None:
    for first in range(0, len(source), TILE):
        store(target, (first,), load(source, (first,)))


@inline
def copy_state(source: Floats, target: Floats) -> None:
    """The rows that both have. A state that is kept without the loop lacks the inhibition."""
    for row in range(min(len(source), len(target))):
        copy_row(source[row], target[row])


@inline
def reset(cells: Cells, state: Floats, cell: int, step: int) -> None:
    state[VOLTAGE, np.uint64(cell)], state[LAST_SPIKE, np.uint64(cell)] = cells.reset, step


@inline
def _start(population: Population, cells: Cells) -> None:
    state = population.state
    for first in range(0, state.shape[1], TILE):
        store(state, (VOLTAGE, first), spread(cells.rest))
        store(state, (EXCITATION, first), spread(0))
        store(state, (INHIBITION, first), spread(0))
        store(state, (LAST_SPIKE, first), spread(-np.inf))
    for cell in range(population.size, state.shape[1]):
        state[LAST_SPIKE, cell] = np.inf


@inline
def _fire(population: Population, cells: Cells, fired: SpikeTrains, trial: int, step: int) -> None:
    """List and reset the cells that are marked.

    A word's spikes are taken in pairs, repeating an odd one: a branch would often be mispredicted.
    """
    words, starts = population.words, fired.starts[np.uint64(trial)]
    count = starts[np.uint64(step)]
    for group in range(0, len(words), WIDTH):
        waiting = occupied(words, (group,))
        while waiting:
            index = group + lowest_bit(waiting)
            waiting &= waiting - 1
            word = np.int64(words[np.uint64(index)])
            position, count = count, count + count_bits(word)
            while True:
                rest = word & (word - 1)
                for marks in (word, rest if rest else word):
                    cell = index * WIDTH + lowest_bit(marks)
                    fired.channels[np.uint64(position)] = cell
                    reset(cells, population.state, cell, step)
                    position += 1
                word = rest & (rest - 1)
                if not word:
                    break
    starts[np.uint64(step + 1)] = count


@kernel
def simulate(
    net: Network,
    spikes: Spikes,
    e: Population,
    i: Population,
    history: History,
    scores: Floats,
    keeping: bool,
) -> None:
    """Fill `scores`, the cells' `spikes`, and `history` unless it is empty.

    Without `keeping`, each presentation's spikes take the place of those before.
    """
    steps = spikes.input.starts.shape[1] - 1
    for trial in range(len(scores)):
        _start(e, net.e)
        _start(i, net.i)
        if keeping and trial:
            spikes.e.starts[trial, 0] = spikes.e.starts[trial - 1, steps]
            spikes.i.starts[trial, 0] = spikes.i.starts[trial - 1, steps]
        # The largest of the E cells' two conductances, and of the I cells' one.
        excitation = inhibition = recruitment = float32(0)
        time = slot = i_halvings = 0
        for step in range(steps + 1):
            if time < history.e.shape[1] and step == time * history.interval:
                copy_state(e.state, history.e[trial, time])
                copy_state(i.state, history.i[trial, time])
                time += 1
            if step == steps:
                break
            if net.looped:
                arrivals = spikes_before(spikes.i, trial, step)
                inhibition = deliver(e.state[INHIBITION], net.w_ie, arrivals, inhibition)
                if arrivals.stop - arrivals.start >= _BURST and slot < history.bursts.shape[1]:
                    copy_row(e.state[INHIBITION], history.bursts[trial, slot])
                    slot += 1
                    history.slots[trial, step] = slot
            if net.looped and not net.replayed:
                arrivals = spikes_before(spikes.e, trial, step)
                recruitment = deliver(i.state[EXCITATION], net.w_ei, arrivals, recruitment)
                i_halvings = halvings_for(net.i, recruitment)
                advance(net.i, i.state, step, i_halvings, False, i.marks, False)
                _fire(i, net.i, spikes.i, trial, step)
                recruitment *= net.i.excitatory_decay
            arrivals = spikes_at(spikes.input, trial, step)
            excitation = deliver(e.state[EXCITATION], net.w_in, arrivals, excitation)
            halvings = halvings_for(net.e, excitation + inhibition)
            if net.looped:
                advance(net.e, e.state, step, halvings, True, e.marks, False)
            else:
                advance(net.e, e.state, step, halvings, False, e.marks, False)
            _fire(e, net.e, spikes.e, trial, step)
            excitation *= net.e.excitatory_decay
            inhibition *= net.e.inhibitory_decay
            if history.halvings.shape[2]:
                history.halvings[trial, 0, step] = halvings
                history.halvings[trial, 1, step] = i_halvings
        read_out(net.outputs, spikes.e, trial, scores[trial], history.output[trial])
