"""The entorhinal-hippocampal kernel's memory, its weights' gradients, and its place in autograd."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.fusion import Gradients, Pass
from gatedloops.models.hippocampus import kernel
from gatedloops.models.hippocampus.kernel import Trace, Weights
from gatedloops.models.padding import whole_lanes
from gatedloops.simd import activations
from gatedloops.simd.lanes import Floats, aligned, zeros
from gatedloops.simd.products import Spans, packed, spans_of
from gatedloops.simd.rectified import add_outer_sum


class Loop:
    """One run, from EC's drives and first state. Without a `gate`, h is added.

    Only a run that is `taped` can go `backward`.
    """

    def __init__(
        self, gate: str | None, alpha: float, taped: bool, drives: Tensor, x: Tensor, w: Weights
    ) -> None:
        self._w = Weights(*(tensor.detach().contiguous().numpy() for tensor in w[:7]))
        self._biases = [whole_lanes(bias) for bias in w[7:]]
        self._gate = kernel.ADDED if gate is None else activations.NAMES.index(gate)
        self._alpha, steps, self._units = float(alpha), len(drives), x.shape[1]
        state, kept = whole_lanes(x).copy(), steps if taped and gate else 1
        lengths = (steps + 1, steps, steps + 1, steps + 1, kept, kept, kept)
        self._trace = Trace(*(aligned(length, *state.shape) for length in lengths))
        given = (whole_lanes(drives), state, zeros(*state.shape), self._trace)
        kernel.simulate(self._panels(True), self._gate, self._alpha, *given)

    def rates(self) -> tuple[Tensor, ...]:
        return self._in_view(self._trace)

    def room_for_slopes(self) -> tuple[Trace, tuple[Tensor, ...]]:
        """What `backward` takes, and its views to be filled with the derivatives by the `rates`."""
        by = Trace(*(aligned(*each.shape) for each in self._trace))
        for rates in by[:4]:
            rates[: -len(by.dg)] = rates[..., self._units :] = 0
        return by, self._in_view(by)

    @np.errstate(all="ignore")  # activity may overflow
    def backward(self, by: Trace, gradients: Weights) -> tuple[Floats, Floats]:
        """Add to the weights' gradients, and give the padded ones of the drives and first state."""
        (ec, dg, ca3, ca1, _, sent, _), n = self._trace, self._units
        by_x, by_y = zeros(2, *ec.shape[1:])
        kernel.differentiate(
            self._panels(False), self._gate, self._alpha, self._trace, by_x, by_y, by
        )
        added = self._gate == kernel.ADDED
        pairs = Weights(
            w_ec=(by.ec[1:], ec[:-1]) if added else (by.received, sent),
            w_ca3=(by.ca3[1:], ca3[:-1]),
            b=(by.ec[1:] if added else by.gate, ca1[:-1]),
            ec_dg=(by.dg, ec[1:]),
            dg_ca3=(by.ca3[1:], dg),
            ec_ca1=(by.ca1, ec),
        )
        for (by_totals, rates), gradient in zip(pairs[:6], gradients, strict=False):
            add_outer_sum(as_rows(by_totals), as_rows(rates), gradient)
        local = gradients.ca3_ca1
        local += _blocks(as_rows(by.ca1), local).mT @ _blocks(as_rows(ca3), local)
        for by_totals, gradient in zip((by.dg, by.ca1), gradients[7:], strict=True):
            gradient += as_rows(by_totals).sum(0)[:n]
        return by.ec[1:], by_x

    def _in_view(self, trace: Trace) -> tuple[Tensor, ...]:
        steps = len(trace.dg)
        return tuple(torch.from_numpy(rates[-steps:, :, : self._units]) for rates in trace[:4])

    def _panels(self, transposed: bool) -> Weights:
        count, size, _ = (blocks := self._w.ca3_ca1).shape
        diagonal = np.zeros((self._units, self._units), np.float32)
        diagonal.reshape(count, size, count, size)[range(count), :, range(count)] = blocks
        square = (packed(matrix, transposed) for matrix in self._w[:6])
        local = packed(diagonal, transposed, _diagonal_spans(count, size))
        return Weights._make([*square, local, *self._biases])


def simulate(
    gate: str | None, alpha: float, taped: bool, drives: Tensor, start: Tensor, *tensors: Tensor
) -> Pass:
    """A `Loop` as `fuse` takes it."""
    loop = Loop(gate, alpha, taped, drives, start, Weights(*tensors))

    def adjoint(by_results: Gradients, wanted: Sequence[bool], *_: Tensor) -> Gradients:
        by, views = loop.room_for_slopes()
        for view, given in zip(views, by_results, strict=True):
            view[:] = 0 if given is None else given
        gradients = Weights(*(zeros(*tensor.shape) for tensor in tensors))
        by_given = (each[..., : start.shape[1]] for each in loop.backward(by, gradients))
        return [torch.from_numpy(each) for each in (*by_given, *gradients)]

    results = loop.rates()
    return Pass(results, adjoint, results)


@lru_cache
def _diagonal_spans(count: int, size: int) -> Spans:
    block = np.arange(count * size) // size
    return spans_of(block[:, None] == block)


def as_rows(activity: Floats) -> Floats:
    return activity.reshape(-1, activity.shape[-1])


def _blocks(rows: Floats, matrices: Floats) -> Floats:
    """Shaped (block, row, unit)."""
    count, size, _ = matrices.shape
    return rows[:, : count * size].reshape(len(rows), count, size).swapaxes(0, 1)
