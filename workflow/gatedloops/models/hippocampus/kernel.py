"""The entorhinal-hippocampal loop through time, and its adjoint.

Activity is shaped (step, path, unit), and padded to whole lanes. A step's is contiguous, so what
is done to each unit alike runs along it as one row.
"""

from typing import Any, NamedTuple

from gatedloops.simd import rectified
from gatedloops.simd.activations import RELU, activate, activate_into, slope, times_slope_into
from gatedloops.simd.jit import inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, load, store
from gatedloops.simd.products import multiply

ADDED = -1
"""In place of the gate's activation, under additive coupling."""


class Weights(NamedTuple):
    """The loop's tensors; or their arrays, panels or gradients. The first six are square."""

    w_ec: Any
    w_ca3: Any
    b: Any
    ec_dg: Any
    dg_ca3: Any
    ec_ca1: Any
    ca3_ca1: Any = None
    dg_bias: Any = None
    ca1_bias: Any = None


class Trace(NamedTuple):
    """The rates, and under multiplicative coupling h, h ⊙ r and W (h ⊙ r); or the derivatives by
    them. EC's, CA3's and CA1's rates begin a step early. The last three may hold only one step.
    """

    ec: Floats
    dg: Floats
    ca3: Floats
    ca1: Floats
    gate: Floats
    sent: Floats
    received: Floats


@kernel
def simulate(
    w: Weights, gate: int, alpha: float, drives: Floats, x: Floats, y: Floats, trace: Trace
) -> None:
    """Fill the trace, from EC's and CA3's states x and y."""
    ec, dg, ca3, ca1, gates, sent, received = trace
    activate_into(RELU, x, ec[0])
    activate_into(RELU, y, ca3[0])
    _fill_ca1(w, ec[0], ca3[0], ca1[0])
    for step in range(len(drives)):
        now, total = step % len(gates), ec[step + 1]
        h = gates[now]
        rectified.multiply(ca1[step], w.b, h, False)
        if gate == ADDED:
            rectified.multiply(ec[step], w.w_ec, h, True)
            _add(h, drives[step], total)
        else:
            activate_into(gate, h, h)
            _times(h, ec[step], sent[now])
            rectified.multiply(sent[now], w.w_ec, received[now], False)
            _times(h, received[now], total)
            _add(total, drives[step], total)
        _relax(alpha, x, total)
        rectified.multiply(ec[step + 1], w.ec_dg, dg[step], False)
        _rectify(w.dg_bias, dg[step])
        rectified.multiply(dg[step], w.dg_ca3, ca3[step + 1], False)
        rectified.multiply(ca3[step], w.w_ca3, ca3[step + 1], True)
        _relax(alpha, y, ca3[step + 1])
        _fill_ca1(w, ec[step + 1], ca3[step + 1], ca1[step + 1])


@kernel
def differentiate(
    w: Weights, gate: int, alpha: float, trace: Trace, by_x: Floats, by_y: Floats, by: Trace
) -> None:
    """`by` brings the loss's own derivatives by the rates, and leaves with those by each area's
    total input. `by_x` and `by_y` go from the last states to the first.
    """
    ec, dg, ca3, ca1, gates, _, received = trace
    for step in range(len(dg) - 1, -1, -1):
        by_ec, by_ca3, by_sent = by.ec[step + 1], by.ca3[step + 1], by.sent[0]
        _through_ca1(w, ca1[step + 1], by.ca1[step + 1], by_ec, by_ca3)
        _relax_back(alpha, ca3[step + 1], by_y, by_ca3)
        if step:
            multiply(by_ca3, w.w_ca3, by.ca3[step], True)
        multiply(by_ca3, w.dg_ca3, by.dg[step], True)
        times_slope_into(RELU, dg[step], by.dg[step])
        rectified.multiply(by.dg[step], w.ec_dg, by_ec, True)
        _relax_back(alpha, ec[step + 1], by_x, by_ec)
        if gate == ADDED:
            multiply(by_ec, w.w_ec, by.ec[step], True)
            multiply(by_ec, w.b, by.ca1[step], True)
            continue
        _times(by_ec, gates[step], by.received[step])
        multiply(by.received[step], w.w_ec, by_sent, False)
        _times(by_ec, received[step], by.gate[step])
        _add_times(by_sent, ec[step], by.gate[step])
        _add_times(by_sent, gates[step], by.ec[step])
        times_slope_into(gate, gates[step], by.gate[step])
        multiply(by.gate[step], w.b, by.ca1[step], True)
    _through_ca1(w, ca1[0], by.ca1[0], by.ec[0], by.ca3[0])
    times_slope_into(RELU, ec[0], by.ec[0])
    _add(by_x, by.ec[0], by_x)


@inline
def _fill_ca1(w: Weights, ec: Floats, ca3: Floats, ca1: Floats) -> None:
    rectified.multiply(ec, w.ec_ca1, ca1, False)
    multiply(ca3, w.ca3_ca1, ca1, True)
    _rectify(w.ca1_bias, ca1)


@inline
def _through_ca1(w: Weights, ca1: Floats, by_ca1: Floats, by_ec: Floats, by_ca3: Floats) -> None:
    times_slope_into(RELU, ca1, by_ca1)
    rectified.multiply(by_ca1, w.ec_ca1, by_ec, True)
    multiply(by_ca1, w.ca3_ca1, by_ca3, True)


@separate
def _rectify(bias: Floats, totals: Floats) -> None:
    stay_separate()
    for row in range(len(totals)):
        for first in range(0, totals.shape[1], WIDTH):
            total = load(totals, (row, first)) + load(bias, (first,))
            store(totals, (row, first), activate(RELU, total))


@separate
def _relax(alpha: float, states: Floats, totals: Floats) -> None:
    """Move the states towards their total inputs, and leave the rates in place of those."""
    stay_separate()
    for first in range(0, states.size, WIDTH):
        at = (0, first)
        state = load(states, at)
        state += (load(totals, at) - state) * alpha
        store(states, at, state)
        store(totals, at, activate(RELU, state))


@separate
def _relax_back(alpha: float, rates: Floats, by_states: Floats, by_rates: Floats) -> None:
    """Leave the derivatives by the total inputs in place of those by the rates."""
    stay_separate()
    for first in range(0, rates.size, WIDTH):
        at = (0, first)
        by_state = load(by_states, at) + load(by_rates, at) * slope(RELU, load(rates, at))
        store(by_rates, at, by_state * alpha)
        store(by_states, at, by_state - by_state * alpha)


@separate
def _add(a: Floats, b: Floats, out: Floats) -> None:
    stay_separate()
    for first in range(0, out.size, WIDTH):
        store(out, (0, first), load(a, (0, first)) + load(b, (0, first)))


@separate
def _times(a: Floats, b: Floats, out: Floats) -> None:
    stay_separate()
    for first in range(0, out.size, WIDTH):
        store(out, (0, first), load(a, (0, first)) * load(b, (0, first)))


@separate
def _add_times(a: Floats, b: Floats, out: Floats) -> None:
    stay_separate()
    for first in range(0, out.size, WIDTH):
        at = (0, first)
        store(out, at, load(out, at) + load(a, at) * load(b, at))
