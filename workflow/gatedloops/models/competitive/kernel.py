"""The competitive layer through time. Its inhibitory cells are identical, so one stands for all."""

from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.simd import stdp
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import WIDTH, Floats, load, magnitude, spread, store, where
from gatedloops.simd.stdp import Plasticity
from gatedloops.simd.synapses import (
    DRIVE,
    SPIKES,
    Activity,
    Indices,
    Synapses,
    list_spikes,
    receive,
    restart,
)

_VOLTAGE, _WAITING, _THRESHOLD = range(3)


class Cells(NamedTuple):
    rest: float32
    reset: float32
    threshold: float32
    refractory_steps: float32


class Circuit(NamedTuple):
    """The layer's constants. `inhibition` is that of all inhibitory cells together."""

    e: Cells
    i: Cells
    leak: float32
    excitation: float32
    inhibition: float32
    weight_sum: float32
    adaptation: float
    adaptation_decay: float


@kernel
def simulate(
    circuit: Circuit,
    synapses: Synapses,
    rule: Plasticity,
    learning: bool,
    starts: NDArray[np.int64],
    channels: Indices,
    lots: Floats,
    now: Activity,
    state: Floats,
    raised: NDArray[np.float64],
    winners: NDArray[np.int64],
) -> None:
    """Fill `winners`. While `learning`, the weights and `raised` change."""
    e, i, spikes = circuit.e, circuit.i, now.values[SPIKES]
    state[_THRESHOLD] = np.inf  # so that the padding never fires
    _adapt_thresholds(circuit, 1.0, spikes[:0], raised, state[_THRESHOLD])
    for trial in range(len(starts)):
        restart(now)
        stdp.forget(rule)
        state[_VOLTAGE], state[_WAITING] = e.rest, 0
        i_voltage, i_waiting, i_fired, count = i.rest, float32(0), False, 0
        for step in range(starts.shape[1] - 1):
            inputs = channels[starts[trial, step] : starts[trial, step + 1]]
            receive(synapses, inputs, now, count, step)
            _advance(circuit, now.values, circuit.inhibition * float32(i_fired), state)
            i_voltage += circuit.leak * (i.rest - i_voltage)
            i_voltage += circuit.excitation * float32(count * (i_waiting <= 0))
            i_fired, i_waiting = bool(i_voltage > i.threshold), i_waiting - float32(1)
            if i_fired:
                i_voltage, i_waiting = i.reset, i.refractory_steps
            if learning:
                _adapt_thresholds(
                    circuit, circuit.adaptation_decay, spikes, raised, state[_THRESHOLD]
                )
            rivals = now.fired[count : count + list_spikes(spikes, now.fired[count:])]
            winner = rivals[int(np.float64(lots[trial, step]) * len(rivals))] if len(rivals) else -1
            for rival in rivals:
                spikes[rival] = rival == winner
            if rule.active:
                stdp.learn(rule, synapses, inputs, now.fired[:count], spikes)
            if learning and trial == step == 0:
                stdp.bound_all(rule, synapses)
            winners[trial, step], now.fired[0], count = winner, winner, int(winner >= 0)
        if learning:
            _normalise(synapses.w_in, circuit.weight_sum, rule, True)
            _normalise(synapses.w, circuit.weight_sum, rule, rule.recurrent)


@inline
def _advance(circuit: Circuit, values: Floats, inhibition: float32, state: Floats) -> None:
    e = circuit.e
    for first in range(0, state.shape[1], WIDTH):
        v, waiting = load(state, (_VOLTAGE, first)), load(state, (_WAITING, first))
        v += circuit.leak * (e.rest - v)
        v += where(waiting <= 0, load(values, (DRIVE, first)) - inhibition, 0)
        crossed = v > load(state, (_THRESHOLD, first))
        store(state, (_VOLTAGE, first), where(crossed, e.reset, v))
        store(state, (_WAITING, first), where(crossed, e.refractory_steps, waiting - 1))
        store(values, (SPIKES, first), where(crossed, 1, 0))


@inline
def _adapt_thresholds(
    circuit: Circuit, decay: float, crossed: Floats, raised: NDArray[np.float64], thresholds: Floats
) -> None:
    """Update the thresholds in double precision, since a step's decay is at the limit of single."""
    for unit in range(len(crossed) and len(raised)):
        at = np.uint64(unit)
        raised[at] = decay * raised[at] + circuit.adaptation * crossed[at]
    for unit in range(len(raised)):
        thresholds[np.uint64(unit)] = circuit.e.threshold + float32(raised[np.uint64(unit)])


@inline
def _normalise(weights: Floats, weight_sum: float32, rule: Plasticity, bounding: bool) -> None:
    for first in range(0, weights.shape[1], WIDTH):
        sums = spread(0)
        for source in range(len(weights)):
            sums += magnitude(load(weights, (source, first)))
        scale = where(sums > 0, weight_sum / sums, 0)
        for source in range(len(weights)):
            weight = scale * load(weights, (source, first))
            store(weights, (source, first), stdp.bounded(rule, weight) if bounding else weight)
