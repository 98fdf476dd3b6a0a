"""The LIF layer through time, with or without STDP."""

from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.simd import stdp
from gatedloops.simd.jit import kernel
from gatedloops.simd.lanes import WIDTH, Floats, load, store, where
from gatedloops.simd.stdp import Plasticity
from gatedloops.simd.synapses import (
    DRIVE,
    SPIKES,
    UNGATED,
    Activity,
    Indices,
    Synapses,
    list_spikes,
    receive,
    restart,
)

VOLTAGE, RECEIVED = range(2)
"""Rows of a step's tape: V before the reset and, under a gate, z W."""


class Cell(NamedTuple):
    leak: float32
    current_decay: float32
    threshold: float32
    surrogate_slope: float32


@kernel
def simulate(
    cell: Cell,
    synapses: Synapses,
    rule: Plasticity,
    starts: NDArray[np.int64],
    channels: Indices,
    now: Activity,
    state: Floats,
    tape: Floats,
    counts: Floats,
) -> None:
    """Fill `counts` and `tape`, shaped (trial, step, row, unit). A tape of one trial is reused."""
    values, units = now.values, len(synapses.w)
    voltage, current = state[0], state[1]
    for trial in range(len(starts)):
        restart(now)
        stdp.forget(rule)
        state[:], counts[trial], count = 0, 0, 0
        for step in range(starts.shape[1] - 1):
            inputs = channels[starts[trial, step] : starts[trial, step + 1]]
            receive(synapses, inputs, now, count, step)
            kept = tape[min(trial, len(tape) - 1), step]
            for first in range(0, len(voltage), WIDTH):
                i, v = (
                    load(current, (first,)) + load(values, (DRIVE, first)),
                    load(voltage, (first,)),
                )
                v += cell.leak * (i - v)
                z = where(v > cell.threshold, 1, 0)
                store(current, (first,), cell.current_decay * i)
                store(voltage, (first,), where(v > cell.threshold, 0, v))
                store(values, (SPIKES, first), z)
                store(counts, (trial, first), load(counts, (trial, first)) + z)
                store(kept, (VOLTAGE, first), v)
                if len(kept) > RECEIVED:
                    store(kept, (RECEIVED, first), load(values, (UNGATED, first)))
            if rule.active:
                values[SPIKES, units:] = 0  # a lower bound gives the padding weights too
                stdp.learn(rule, synapses, inputs, now.fired[:count], values[SPIKES])
                if trial == step == 0:
                    stdp.bound_all(rule, synapses)
            count = list_spikes(values[SPIKES], now.fired)
