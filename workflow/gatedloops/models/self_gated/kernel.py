"""The self-gated RNN through one sequence at a time, forward and adjoint.

    x ← x + α (r (W ⊙ M) + drive - x),   M ← λ M + η r rᵀ,   r = φ(x),   W indexed [pre, post]

A silent rectified unit sends nothing and passes no gradient, so its rows are skipped, and decay
all at once when it is next active. The adjoint takes M from `snapshots`.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.models.self_gated import snapshots
from gatedloops.simd.activations import RELU, RETANH, activate, slope
from gatedloops.simd.jit import inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import REGISTER, WIDTH, Floats, lanes_of, load, spread, store, total
from gatedloops.simd.synapses import Indices, list_spikes

Rows = NDArray[np.int64]

_load_one, _spread_one = lanes_of(REGISTER)

STATE, DRIVE, RAISED, BY_RATE = range(4)
"""Rows of `Scratch.values`. The adjoint keeps the derivatives by the first two in their place."""

# Added so that nothing decays into denormal numbers, which are slow on many CPUs.
_RATE_FLOOR, _GRADIENT_FLOOR = 1e-10, 1e-18


class Network(NamedTuple):
    """W and the constants. `gain` is η, or 0 for an ungated W, and `powers` has λ⁰, λ¹, …

    The result is the mean rates if `pooled`, and otherwise the last.
    """

    w: Floats
    alpha: float32
    phi: int
    gain: float32
    powers: Floats
    pooled: bool


class Scratch(NamedTuple):
    """Working memory. `matrix` is M, or E in the adjoint, with row k as at step `since[k]`."""

    values: Floats
    active: Indices
    since: Indices
    matrix: Floats


@kernel
def simulate(
    net: Network, drives: Floats, rows: Rows, starts: Rows, now: Scratch, rates: Floats, out: Floats
) -> None:
    """Run each sequence b, which is driven by `drives[rows[starts[b]:starts[b + 1]]]`.

    Fills `out`, and `rates` with those before each step and after the last. If `rates` is too
    short for all sequences, each overwrites the one before.
    """
    values, kept = now.values, len(rates) == len(rows) + len(out)
    for trial in range(len(out)):
        steps, own = starts[trial + 1] - starts[trial], rates[(starts[trial] + trial) * kept :]
        values[STATE], out[trial] = 0, 0
        _forget(net, now)
        for first in range(0, values.shape[1], WIDTH):
            store(own, (0, first), activate(net.phi, spread(0)))
        for step in range(steps):
            for first in range(0, values.shape[1], WIDTH):
                store(values, (DRIVE, first), load(drives, (rows[starts[trial] + step], first)))
            _receive(net, now, own[step], now.active[: _list_active(net, own[step], now)], step)
            share = _share(net, step, steps)
            for first in range(0, values.shape[1], WIDTH):
                x = load(values, (STATE, first))
                x += net.alpha * (load(values, (DRIVE, first)) - x)
                rate = activate(net.phi, x)
                store(values, (STATE, first), x)
                store(own, (step + 1, first), rate)
                store(out, (trial, first), load(out, (trial, first)) + share * rate)


@kernel
def differentiate(
    net: Network,
    rows: Rows,
    starts: Rows,
    now: Scratch,
    rates: Floats,
    by_out: Floats,
    gates: Floats,
    by_drives: Floats,
    by_w: Floats,
) -> None:
    """Add to `by_drives` and `by_w`. `gates` is from `snapshots.room_for`."""
    values = now.values
    for trial in range(len(by_out)):
        steps, own = starts[trial + 1] - starts[trial], rates[starts[trial] + trial :]
        values[STATE], values[BY_RATE] = 0, 0
        _forget(net, now)
        for step in range(steps - 1, -1, -1):
            share, row = _share(net, step, steps), rows[starts[trial] + step]
            for first in range(0, values.shape[1], WIDTH):
                by_rate = load(values, (BY_RATE, first)) + share * load(by_out, (trial, first))
                by_x = by_rate * slope(net.phi, load(own, (step + 1, first)))
                by_x += load(values, (STATE, first)) + _GRADIENT_FLOOR
                by_drive = net.alpha * by_x
                store(values, (STATE, first), by_x - by_drive)
                store(values, (DRIVE, first), by_drive)
                store(values, (BY_RATE, first), spread(0))
                store(by_drives, (row, first), load(by_drives, (row, first)) + by_drive)
            active = now.active[: _list_active(net, own[step], now)]
            if net.gain:
                snapshots.prepare(net.gain, net.powers, own[:steps], step, gates)
                _return_gated(net, now, own, active, step, gates[snapshots.slot(step)], by_w)
            else:
                _return_plain(net, values, own[step], active, by_w)


@inline
def _forget(net: Network, now: Scratch) -> None:
    now.since[:] = 0
    for unit in range(len(now.matrix) if net.gain else 0):
        for first in range(0, now.matrix.shape[1], WIDTH):
            store(now.matrix, (unit, first), spread(0))


@inline
def _share(net: Network, step: int, steps: int) -> float32:
    return float32(1 / steps if net.pooled else step == steps - 1)


@inline
def _list_active(net: Network, rates: Floats, now: Scratch) -> int:
    for first in range(0, len(rates), WIDTH):
        store(now.values, (RAISED, first), load(rates, (first,)) + _RATE_FLOOR)
    if net.phi in (RELU, RETANH):
        return list_spikes(rates, now.active)
    for unit in range(len(net.w)):
        now.active[unit] = unit
    return len(net.w)


@inline
def _decay_since(net: Network, now: Scratch, unit: int, step: int) -> float32:
    last = now.since[np.uint64(unit)]
    now.since[np.uint64(unit)] = step
    return net.powers[np.uint64(abs(step - last))]


@separate
def _receive(net: Network, now: Scratch, rates: Floats, active: Indices, step: int) -> None:
    """Update M, and add the recurrent input to DRIVE."""
    stay_separate()
    values, decays = now.values, now.values[BY_RATE]
    for unit in active[: len(active) if net.gain else 0]:
        decays[np.uint64(unit)] = _decay_since(net, now, unit, step)
    for first in range(0, values.shape[1], WIDTH):
        drive, post = load(values, (DRIVE, first)), net.gain * load(values, (RAISED, first))
        for unit in active:
            rate, weight = rates[np.uint64(unit)], load(net.w, (unit, first))
            if net.gain:
                gate = decays[np.uint64(unit)] * load(now.matrix, (unit, first)) + rate * post
                store(now.matrix, (unit, first), gate)
                weight *= gate
            drive += rate * weight
        store(values, (DRIVE, first), drive)


@separate
def _return_gated(
    net: Network,
    now: Scratch,
    rates: Floats,
    active: Indices,
    step: int,
    snapshot: Floats,
    by_w: Floats,
) -> None:
    """Go back through W ⊙ M. With g the derivative by the drive, E ← λ E + η r gᵀ and ∂M = W ⊙ E.

    M is its last `snapshot`, decayed, plus the terms of the up to three steps since then.
    """
    stay_separate()
    values, age = now.values, step % snapshots.GAP
    one, two = max(step - 1, 0), max(step - 2, 0)
    kept = net.powers[np.uint64(age)]
    by_one, by_two = net.gain * net.powers[1] * (age > 1), net.gain * net.powers[2] * (age > 2)
    for unit in active:
        place = np.uint64(unit)
        decay, rate = _decay_since(net, now, unit, step), rates[np.uint64(step), place]
        gained, by_pre = net.gain * rate, _spread_one(0)
        a = gained * (age > 0)
        b, c = by_one * rates[np.uint64(one), place], by_two * rates[np.uint64(two), place]
        for first in range(0, values.shape[1], REGISTER):
            g, weight = _load_one(values, (DRIVE, first)), _load_one(net.w, (unit, first))
            post = _load_one(rates, (step, first))
            e = decay * _load_one(now.matrix, (unit, first)) + gained * g
            store(now.matrix, (unit, first), e)
            gate = kept * _load_one(snapshot, (unit, first)) + a * post
            gate += b * _load_one(rates, (one, first))
            gate += c * _load_one(rates, (two, first))
            through = e * post
            by_pre += weight * (gate * g + through)
            by_post = _load_one(values, (BY_RATE, first)) + rate * (weight * e)
            store(values, (BY_RATE, first), by_post)
            store(by_w, (unit, first), _load_one(by_w, (unit, first)) + rate * through)
        values[RAISED, place] = total(by_pre)
    for unit in active:  # only now, since a single store would stall the next load of its lanes
        values[BY_RATE, np.uint64(unit)] += values[RAISED, np.uint64(unit)]


@separate
def _return_plain(
    net: Network, values: Floats, rates: Floats, active: Indices, by_w: Floats
) -> None:
    stay_separate()
    for unit in active:
        rate, by_pre = rates[np.uint64(unit)], spread(0)
        for first in range(0, values.shape[1], WIDTH):
            g = load(values, (DRIVE, first))
            by_pre += g * load(net.w, (unit, first))
            store(by_w, (unit, first), load(by_w, (unit, first)) + rate * g)
        values[BY_RATE, np.uint64(unit)] = total(by_pre)
