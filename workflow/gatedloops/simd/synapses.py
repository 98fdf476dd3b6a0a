"""Delivering spikes through W_in and through W or W ⊙ M. Matrices are indexed [pre, post].

M = λ M_before + η z zᵀ. Its row k only decays between spikes of cell k, so the row is kept as it
stood at the last of them, and only the rows of cells that fire are touched.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import (
    WIDTH,
    Floats,
    Lanes,
    aligned,
    bits,
    load,
    lowest_bit,
    spread,
    store,
    where,
)

Indices = NDArray[np.int32]

SPIKES, DRIVE, UNGATED = range(3)
"""Rows of `Activity.values`: z, all input to each cell, and z W."""

_NEGLIGIBLE = 1e-15  # below this the gate is 0, since denormal numbers are slow on many CPUs


class Synapses(NamedTuple):
    """The weights. `gain` is η, or 0 if ungated. `powers` has λ⁰, λ¹, …, or nothing if λ is 0."""

    w_in: Floats
    w: Floats
    gain: float32
    powers: Floats


class Activity(NamedTuple):
    """Working memory. `fired` lists the spikes. `gates[0, k]` is row k of M at step `since[k]`."""

    values: Floats
    fired: Indices
    gates: Floats
    since: Indices


def prepare(w_in: Floats, w: Floats, decay: float, gain: float, steps: int) -> Synapses:
    return Synapses(w_in, w, float32(gain), powers_of(decay, steps if decay else -1))


@lru_cache
def powers_of(decay: float, steps: int) -> Floats:
    powers = decay ** np.arange(steps + 1, dtype=float)
    return np.where(powers < _NEGLIGIBLE, 0, powers).astype(float32)


def activity_for(synapses: Synapses, slots: int = 1) -> Activity:
    """Working memory. With a slot for each step, every step's rows of M are kept."""
    units, width = synapses.w.shape
    gates = aligned(slots if len(synapses.powers) else 0, units, width)
    fired, since = np.empty(width + 1, np.int32), np.empty(units, np.int32)
    return Activity(aligned(3, width), fired, gates, since)


@inline
def restart(now: Activity) -> None:
    now.values[SPIKES] = 0
    now.since[:] = -1


@inline
def list_spikes(spikes: Floats, fired: Indices) -> int:
    count = 0
    for first in range(0, len(spikes), WIDTH):
        marks = bits(load(spikes, (first,)) > 0)
        while marks:
            fired[np.uint64(count)] = first + lowest_bit(marks)
            marks &= marks - 1
            count += 1
    return count


@inline
def _sum_rows(weights: Floats, rows: Indices, first: int) -> Lanes:
    even = odd = spread(0)
    for k in range(1, len(rows), 2):
        even += load(weights, (rows[np.uint64(k - 1)], first))
        odd += load(weights, (rows[np.uint64(k)], first))
    if len(rows) % 2:
        even += load(weights, (rows[-1], first))
    return even + odd


@inline
def receive(synapses: Synapses, inputs: Indices, now: Activity, count: int, step: int) -> None:
    """Fill the rows DRIVE and UNGATED, from the input spikes and the `count` cells that fired."""
    values, fired = now.values, now.fired[:count]
    for first in range(0, values.shape[1], WIDTH):
        recurrent = _sum_rows(synapses.w, fired, first)
        store(values, (UNGATED, first), recurrent)
        if synapses.gain:
            recurrent *= synapses.gain * load(values, (SPIKES, first))
        store(values, (DRIVE, first), _sum_rows(synapses.w_in, inputs, first) + recurrent)
    if len(synapses.powers):
        remember(synapses, now, count, step)


@separate
def remember(synapses: Synapses, now: Activity, count: int, step: int) -> None:
    """Add the input through λ M_before to DRIVE, and bring the rows of M up to date."""
    stay_separate()
    values, gates, kept = now.values, now.gates, len(now.gates) > 1
    for first in range(0, values.shape[1], WIDTH):
        drive, new = load(values, (DRIVE, first)), synapses.gain * load(values, (SPIKES, first))
        for cell in now.fired[:count]:
            last, gate = now.since[np.uint64(cell)], new
            if last >= 0:
                factor = synapses.powers[np.uint64(step - last)]
                old = factor * load(gates, (last * kept, cell, first))
                drive += old * load(synapses.w, (cell, first))
                gate += where(old < _NEGLIGIBLE, 0, old)
            store(gates, (step * kept, cell, first), gate)
        store(values, (DRIVE, first), drive)
    for cell in now.fired[:count]:
        now.since[np.uint64(cell)] = step
