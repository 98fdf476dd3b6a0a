"""The whole conductance-based network through time, forward.

Populations are padded to a multiple of WIDTH with cells that are refractory for ever.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.models.conductance.membrane import (
    EXCITATION,
    INHIBITION,
    LAST_SPIKE,
    VOLTAGE,
    Arrivals,
    Cells,
    Indices,
    Words,
    advance,
    deliver,
    gather,
    list_spikes,
)
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import (
    WIDTH,
    Floats,
    bits,
    larger,
    largest,
    load,
    spread,
    store,
    where,
)

STRETCH = 32
"""Time steps between the states kept for the backward pass. A multiple of four."""

_BURST = 4


class Network(NamedTuple):
    """The weights and constants. If `replay` has any presentations, it stands in for the I cells.

    With `counted`, a score is an output's spike count instead of its mean voltage.
    """

    e: Cells
    i: Cells
    w_in: Floats
    w_ei: Floats
    w_ie: Floats
    w_out: Floats
    looped: bool
    output_decay: float32
    output_gain: float32
    counted: bool
    replay: SpikeTrains


class Population(NamedTuple):
    """Working memory. Row k % STRETCH of `fired`, `counts`, `tape` and `rows` belongs to step k.

    `peaks` has the largest value in each row of conductances in `state`.
    """

    size: int
    state: Floats
    peaks: Floats
    words: Words
    fired: Indices
    counts: NDArray[np.int64]
    tape: Floats
    adjoint: Floats
    rows: Floats


class History(NamedTuple):
    """The state before every `interval`-th step, as (presentation, time, row, cell).

    `output` has the output voltages before their reset, on every step.
    Delivering a burst of I spikes reads most of W_IE. So while there is room, the inhibition after
    each is kept in `bursts`, and `slots` has its place there, from 1, by (presentation, step).
    """

    interval: int
    e: Floats
    i: Floats
    output: Floats
    bursts: Floats
    slots: Indices


@inline
def spikes_of(population: Population, step: int, weights: Floats) -> Arrivals:
    row = step % STRETCH
    return Arrivals(weights, population.fired[row], 0, population.counts[row])


@inline
def input_of(events: SpikeTrains, trial: int, step: int, weights: Floats) -> Arrivals:
    start, stop = events.starts[trial, step], events.starts[trial, step + 1]
    return Arrivals(weights, events.channels, start, stop)


@inline
def _list_spikes(population: Population, step: int) -> None:
    row = step % STRETCH
    fired = population.fired[row]
    population.counts[row] = list_spikes(population.words, step, population.state, fired)


@inline
def _copy_row(source: Floats, source_row: int, target: Floats, target_row: int) -> float32:
    """Copy a row, and return its largest value, or 0 if that is larger."""
    highest = spread(0)
    for first in range(0, source.shape[1], WIDTH):
        values = load(source, (source_row, first))
        store(target, (target_row, first), values)
        highest = larger(values, highest)
    return largest(highest)


@inline
def _copy(source: Floats, target: Floats, peaks: Floats) -> None:
    """The rows that both have. A state that is kept without the loop lacks the inhibition."""
    for row in range(min(len(source), len(target))):
        peaks[row] = _copy_row(source, row, target, row)


@inline
def fill_row(array: Floats, row: int, value: float | float32) -> None:
    for first in range(0, array.shape[1], WIDTH):
        store(array, (row, first), spread(value))


@inline
def _start(population: Population, cells: Cells) -> None:
    fill_row(population.state, VOLTAGE, cells.rest)
    fill_row(population.state, EXCITATION, 0)
    fill_row(population.state, INHIBITION, 0)
    fill_row(population.state, LAST_SPIKE, -np.inf)
    for cell in range(population.size, population.state.shape[1]):
        population.state[LAST_SPIKE, cell] = np.inf
    population.peaks[EXCITATION] = population.peaks[INHIBITION] = 0
    population.counts[STRETCH - 1] = 0


@inline
def restore(population: Population, state: Floats, step: int) -> None:
    _copy(state, population.state, population.peaks)
    for first in range(0, state.shape[1], WIDTH):
        population.words[first // WIDTH] = bits(load(state, (LAST_SPIKE, first)) == step - 1)
    _list_spikes(population, step - 1)


@inline
def impose(i: Population, replay: SpikeTrains, trial: int, step: int) -> None:
    row, start = step % STRETCH, replay.starts[trial, step]
    i.counts[row] = replay.starts[trial, step + 1] - start
    for spike in range(i.counts[row]):
        i.fired[row, spike] = replay.channels[start + spike]


@inline
def _log(population: Population, log: SpikeTrains, trial: int, step: int) -> None:
    if step == 0:
        log.starts[trial, 0] = log.starts[trial - 1, -1] if trial else 0
    row, start = step % STRETCH, log.starts[trial, step]
    for spike in range(population.counts[row]):
        log.channels[start + spike] = population.fired[row, spike]
    log.starts[trial, step + 1] = start + population.counts[row]


@inline
def _receive(population: Population, row: int, arrivals: Arrivals) -> None:
    population.peaks[row] = deliver(population.state, row, arrivals, population.peaks[row])


@inline
def inhibit(net: Network, e: Population, i: Population, step: int) -> None:
    _receive(e, INHIBITION, spikes_of(i, step - 1, net.w_ie))


@inline
def restore_inhibition(e: Population, bursts: Floats, slot: int) -> None:
    e.peaks[INHIBITION] = _copy_row(bursts, slot, e.state, INHIBITION)


@inline
def _advance(
    population: Population, cells: Cells, step: int, inhibited: bool, taping: bool
) -> None:
    peaks, tape = population.peaks, population.tape[step % STRETCH]
    peak = peaks[EXCITATION] + peaks[INHIBITION]
    advance(cells, population.state, step, peak, inhibited, tape, taping, population.words)
    peaks[EXCITATION] *= cells.excitatory_decay
    peaks[INHIBITION] *= cells.inhibitory_decay
    _list_spikes(population, step)


@inline
def step_cells(
    net: Network, e: Population, i: Population, drive: Arrivals, trial: int, step: int, taping: bool
) -> None:
    """Advance both populations, once the E cells have had their inhibition."""
    _receive(e, EXCITATION, drive)
    if net.looped:
        if len(net.replay.starts):
            impose(i, net.replay, trial, step)
        else:
            _receive(i, EXCITATION, spikes_of(e, step - 1, net.w_ei))
            _advance(i, net.i, step, False, taping)
        _advance(e, net.e, step, True, taping)
    else:
        _advance(e, net.e, step, False, taping)


@kernel
def simulate(
    net: Network,
    events: SpikeTrains,
    e: Population,
    i: Population,
    history: History,
    scores: Floats,
    counts: NDArray[np.int64],
    e_log: SpikeTrains,
    i_log: SpikeTrains,
) -> None:
    """Fill `scores` and the E and I spike `counts`; also `history` and the logs, unless empty.

    A log needs room for every spike that its cells could fire.
    """
    steps = events.starts.shape[1] - 1
    for trial in range(len(scores)):
        _start(e, net.e)
        _start(i, net.i)
        u, summed = spread(0), spread(0)
        time = slot = 0
        for step in range(steps + 1):
            if time < history.e.shape[1] and step == time * history.interval:
                _copy(e.state, history.e[trial, time], e.peaks)
                if net.looped:
                    _copy(i.state, history.i[trial, time], i.peaks)
                time += 1
            if step == steps:
                break
            if net.looped:
                inhibit(net, e, i, step)
                if i.counts[(step - 1) % STRETCH] >= _BURST and slot < history.bursts.shape[1]:
                    _copy_row(e.state, INHIBITION, history.bursts[trial], slot)
                    slot += 1
                    history.slots[trial, step] = slot
            step_cells(net, e, i, input_of(events, trial, step, net.w_in), trial, step, False)
            received = gather(spread(0), spikes_of(e, step, net.w_out), 0)
            u = net.output_decay * u + net.output_gain * received
            summed += where(u >= 1, spread(1), 0) if net.counted else u
            if history.output.shape[1]:
                store(history.output, (trial, step, 0), u)
            u = where(u >= 1, u - 1, u)
            row = step % STRETCH
            counts[trial, 0] += e.counts[row]
            counts[trial, 1] += i.counts[row]
            if len(e_log.starts):
                _log(e, e_log, trial, step)
                _log(i, i_log, trial, step)
        store(scores, (trial, 0), summed if net.counted else summed / steps)
