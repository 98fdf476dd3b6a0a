"""The entorhinal-hippocampal loop through time, forward and adjoint, on the kernels' products.

Those take nearly all the time, so NumPy does the rest. Activity is shaped (step, path, unit), and
padded to whole lanes. EC's, CA3's and CA1's rates begin a step early.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.fusion import Gradients, Pass
from gatedloops.models.padding import whole_lanes
from gatedloops.simd import activations
from gatedloops.simd.lanes import Floats, aligned, zeros
from gatedloops.simd.products import multiply_into, outer_sum, packed, product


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


class _Trace(NamedTuple):
    """The rates, and under multiplicative coupling h, h ⊙ r and W (h ⊙ r)."""

    ec: Floats
    dg: Floats
    ca3: Floats
    ca1: Floats
    gate: Floats
    sent: Floats
    received: Floats


def simulate(
    gate: str | None, alpha: float, taped: bool, drives: Tensor, start: Tensor, *tensors: Tensor
) -> Pass:
    """The four areas' rates, from EC's drives and first state. Without a `gate`, h is added."""
    w, n = Weights(*(t.detach().contiguous().numpy() for t in tensors)), start.shape[1]
    kind = None if gate is None else activations.NAMES.index(gate)
    trace = _forward(w, kind, alpha, taped, whole_lanes(drives), whole_lanes(start).copy())

    def adjoint(by_results: Gradients, wanted: Sequence[bool], *_: Tensor) -> Gradients:
        given = [by if by is None else by.numpy() for by in by_results]
        by_drives, by_start, by = _backward(w, kind, alpha, trace, given)
        return [torch.from_numpy(x) for x in (by_drives[..., :n], by_start[:, :n], *by)]

    results = tuple(torch.from_numpy(rates[-len(drives) :, :, :n]) for rates in trace[:4])
    return Pass(results, adjoint, results)


@np.errstate(all="ignore")  # activity may overflow
def _forward(
    w: Weights, gate: int | None, alpha: float, taped: bool, drives: Floats, x: Floats
) -> _Trace:
    steps, n, y = len(drives), len(w.w_ec), np.zeros_like(x)
    panels, kept = Weights(*(packed(matrix, True) for matrix in w[:6])), steps if taped else 1
    lengths = (steps + 1, steps, steps + 1, steps + 1, kept, kept, kept)
    ec, dg, ca3, ca1, gates, sent, received = trace = _Trace(
        *(aligned(k, *x.shape) for k in lengths)
    )

    def relax(state: Floats, total: Floats) -> None:
        total -= state
        total *= alpha
        state += total

    def fill_ca1(step: int) -> None:
        multiply_into(ec[step], panels.ec_ca1, total := ca1[step], False)
        total[:, :n] += _in_blocks(ca3[step], w.ca3_ca1.mT) + w.ca1_bias
        np.maximum(total, 0, out=total)

    ec[0], ca3[0] = np.maximum(x, 0), 0
    fill_ca1(0)
    for step, drive in enumerate(drives):
        multiply_into(ca1[step], panels.b, h := gates[now := step % kept], False)
        if gate is None:
            multiply_into(ec[step], panels.w_ec, h, True)
            relax(x, h + drive)
        else:
            activations.activate_into(gate, h, h)
            multiply_into(np.multiply(h, ec[step], sent[now]), panels.w_ec, received[now], False)
            relax(x, h * received[now] + drive)
        multiply_into(np.maximum(x, 0, out=ec[step + 1]), panels.ec_dg, dg[step], False)
        dg[step, :, :n] += w.dg_bias
        total = product(np.maximum(dg[step], 0, out=dg[step]), panels.dg_ca3)
        multiply_into(ca3[step], panels.w_ca3, total, True)
        relax(y, total)
        np.maximum(y, 0, out=ca3[step + 1])
        fill_ca1(step + 1)
    return trace


@np.errstate(all="ignore")
def _backward(
    w: Weights, gate: int | None, alpha: float, trace: _Trace, given: Sequence[Floats | None]
) -> tuple[Floats, Floats, Weights]:
    """The derivatives by the drives, first state and weights, `given` those by the rates."""
    ec, dg, ca3, ca1, gates, sent, received = trace
    n, panels = len(w.w_ec), Weights(*(packed(matrix, False) for matrix in w[:6]))
    by_x, by_y, by_dg, by_gate, by_received = aligned(5, *dg.shape)
    by_ca1, (d_x, d_y, d_ec, d_ca3, d_ca1) = aligned(*ca1.shape), zeros(5, *dg.shape[1:])

    def through_rates(area: int, step: int, derivative: Floats, rates: Floats) -> Floats:
        if (extra := given[area]) is not None and step >= 0:
            derivative[:, :n] += extra[step]
        activations.times_slope_into(activations.RELU, rates, derivative)
        return derivative

    def relax(d_state: Floats, d_new: Floats, by_total: Floats) -> None:
        d_state += d_new
        d_state -= np.multiply(d_state, alpha, by_total)

    def through_ca1(step: int) -> None:
        by_ca1[step + 1] = through_rates(3, step, d_ca1, ca1[step + 1])
        multiply_into(d_ca1, panels.ec_ca1, d_ec, True)

    for step in reversed(range(len(dg))):
        through_ca1(step)
        d_ca3[:, :n] += _in_blocks(d_ca1, w.ca3_ca1)
        relax(d_y, through_rates(2, step, d_ca3, ca3[step + 1]), by_y[step])
        if step:
            multiply_into(by_y[step], panels.w_ca3, d_ca3, False)
        multiply_into(by_y[step], panels.dg_ca3, by_dg[step], False)
        multiply_into(through_rates(1, step, by_dg[step], dg[step]), panels.ec_dg, d_ec, True)
        relax(d_x, through_rates(0, step, d_ec, ec[step + 1]), by_x[step])
        if gate is None:
            multiply_into(by_x[step], panels.w_ec, d_ec, False)
            multiply_into(by_x[step], panels.b, d_ca1, False)
            continue
        np.multiply(by_x[step], gates[step], by_received[step])
        multiply_into(by_received[step], panels.w_ec, d_ec, False)
        np.add(by_x[step] * received[step], d_ec * ec[step], by_gate[step])
        activations.times_slope_into(gate, gates[step], by_gate[step])
        multiply_into(by_gate[step], panels.b, d_ca1, False)
        d_ec *= gates[step]
    through_ca1(-1)
    d_x += through_rates(0, -1, d_ec, ec[0])
    pairs = Weights(
        w_ec=(by_x, ec[:-1]) if gate is None else (by_received, sent),
        w_ca3=(by_y, ca3[:-1]),
        b=(by_x if gate is None else by_gate, ca1[:-1]),
        ec_dg=(by_dg, ec[1:]),
        dg_ca3=(by_y, dg),
        ec_ca1=(by_ca1, ec),
    )
    square = (outer_sum(_rows(by), _rows(rates), (n, n)) for by, rates in pairs[:6])
    local = _blocks(_rows(by_ca1), w.ca3_ca1).mT @ _blocks(_rows(ca3), w.ca3_ca1)
    biases = (_rows(by).sum(0)[:n] for by in (by_dg, by_ca1))
    return by_x, d_x, Weights._make([*square, local, *biases])


def _rows(activity: Floats) -> Floats:
    return activity.reshape(-1, activity.shape[2])


def _blocks(rows: Floats, matrices: Floats) -> Floats:
    """Shaped (block, row, unit)."""
    count, size, _ = matrices.shape
    return rows[:, : count * size].reshape(len(rows), count, size).swapaxes(0, 1)


def _in_blocks(rows: Floats, matrices: Floats) -> Floats:
    """The rows times the matrix that has these blocks on its diagonal."""
    result = np.empty((len(rows), matrices.shape[0] * matrices.shape[1]), np.float32)
    np.matmul(_blocks(rows, matrices), matrices, out=_blocks(result, matrices))
    return result
