"""The gated circuit's CPU kernel, behind torch's autograd."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gatedloops.models import couplings
from gatedloops.models.couplings import Coupling
from gatedloops.models.devices import suits_kernels
from gatedloops.models.gated import kernel as gated
from gatedloops.models.gated.kernel import Matrices, Tape
from gatedloops.models.padding import whole_lanes
from gatedloops.simd import activations
from gatedloops.simd.lanes import WIDTH, Floats, aligned, padded, zeros
from gatedloops.simd.products import DEPTH, Spans, packed, room_for, spans_of

# Whether the feedback gates W, and whether it is added.
_FORMS: dict[Coupling, tuple[bool, bool]] = {
    couplings.vanilla: (False, False),
    couplings.additive: (False, True),
    couplings.multiplicative: (True, False),
    couplings.combined: (True, True),
}
_Form = tuple[Floats, int, int, bool]
"""α, the activation, the gate, and whether the feedback is added."""

Sparse = dict[str, tuple[Spans, Spans]]
"""For the matrices that have a mask, the spans of each and of its transpose."""

_NO_MATRIX = np.empty((0, 0), np.float32)
_NO_PANELS = room_for(0, 0)


def supports(coupling: Coupling, *tensors: Tensor) -> bool:
    return coupling in _FORMS and suits_kernels(*tensors)


def sparse_parts(masks: dict[str, Tensor]) -> Sparse:
    """From those of "w", "coupled", "a" and "b"."""
    support = {name: mask.numpy() != 0 for name, mask in masks.items()}
    if "coupled" in masks:
        present = support.get("w", True)
        support["plain"] = present & (masks["coupled"].numpy() != 1)
        support["coupled"] &= present
    return {name: (spans_of(used), spans_of(used.T)) for name, used in support.items()}


def recur(drive: Tensor, initial: Tensor, *circuit: Any) -> tuple[Tensor, Tensor]:
    """States and rates, as `GatedCircuit.recur` defines them. `circuit` is as for `_arrange`."""
    form, spans, matrices = _arrange(drive.shape[2], *circuit)
    taped = torch.is_grad_enabled()
    result: tuple[Tensor, Tensor] = _Fused.apply((form, spans), taped, drive, initial, *matrices)
    return result


def stepper(trials: int, n: int, *circuit: Any) -> Callable[[Floats], Floats]:
    """A function from each step's drive to its rates, which keeps the state and no gradient."""
    form, spans, matrices = _arrange(n, *circuit)
    weights = _as_arrays(matrices)
    panels, tape = _panels(weights, spans, True), _tape(trials, weights, n)
    drive, (states, rates) = zeros(trials, padded(n)), zeros(2, 2 * trials, padded(n))
    given, before, after, result = (
        drive[:, :n],
        states[:trials],
        states[trials:],
        rates[trials:, :n],
    )

    def step(external: Floats) -> Floats:
        given[:], before[:] = external, after
        gated.simulate(panels, *form, drive, states, rates, tape)
        return result

    return step


def _arrange(
    n: int,
    alpha: Tensor,
    coupling: Coupling,
    phi: str,
    gate: str,
    sparse: Sparse,
    coupled: Tensor,
    plain: Tensor | None,
    a: Tensor,
    b: Tensor,
) -> tuple[_Form, list[Any], tuple[Tensor | None, ...]]:
    """The spans and the matrices come in the order of `Matrices`."""
    m = len(a)
    if (alpha.shape, coupled.shape, a.shape, b.shape) != ((n,), (n, n), (m, n), (n, m)):
        raise ValueError(f"the weights do not fit a drive of {n} units")
    gates, adds = _FORMS[coupling]
    recurrent = (plain, coupled) if gates else (coupled if plain is None else coupled + plain, None)
    feedback = (a, b) if gates or adds else (None, None)
    form = (whole_lanes(alpha), activations.NAMES.index(phi), activations.NAMES.index(gate), adds)
    spans = [sparse.get(name) for name in ("plain" if gates else "w", "coupled", "a", "b")]
    return form, spans, (*recurrent, *feedback)


def _as_arrays(matrices: Sequence[Tensor | None]) -> Matrices:
    return Matrices(
        *(_NO_MATRIX if w is None else w.detach().contiguous().numpy() for w in matrices)
    )


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any,
        layout: tuple[_Form, list[Any]],
        taped: bool,
        drive: Tensor,
        initial: Tensor,
        *matrices: Tensor | None,
    ) -> tuple[Tensor, Tensor]:
        (form, spans), (steps, trials, n) = layout, drive.shape
        weights = _as_arrays(matrices)
        states, rates = aligned(2, (steps + 1) * trials, padded(n))
        states[:trials] = whole_lanes(initial)
        tape = _tape(trials * steps if taped else trials, weights, n)
        gated.simulate(_panels(weights, spans, True), *form, _flat(drive), states, rates, tape)
        results = tuple(_shaped(x[trials:], drive.shape) for x in (states, rates))
        ctx.layout, ctx.call = layout, (weights, rates, tape)
        ctx.save_for_backward(results[1], *matrices)
        ctx.set_materialize_grads(False)
        return results[0], results[1]

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, by_states: Tensor | None, by_rates: Tensor | None) -> tuple[Any, ...]:
        form: _Form = ctx.layout[0]
        spans = ctx.layout[1]
        weights, rates, tape = ctx.call
        steps, trials, n = shape = ctx.saved_tensors[0].shape
        by_drive, carried = aligned(steps * trials, padded(n)), zeros(2, trials, padded(n))
        wanted = list(zip(weights, ctx.needs_input_grad[4:], strict=True))
        gradients = Matrices(
            *(zeros(len(w), padded(w.shape[1])) if need else _NO_MATRIX for w, need in wanted)
        )
        gated.differentiate(
            _panels(weights, spans, False),
            *form,
            rates,
            tape,
            _flat(by_states),
            _flat(by_rates),
            by_drive,
            _tape(steps * trials, weights, n),
            carried,
            gradients,
            aligned(padded(max(n, len(weights.a))) // WIDTH, DEPTH, WIDTH),
        )
        return (
            None,
            None,
            _shaped(by_drive, shape),
            _shaped(carried[0], (trials, n)),
            *(
                _shaped(d, w.shape) if need else None
                for d, (w, need) in zip(gradients, wanted, strict=True)
            ),
        )


def _flat(activity: Tensor | None) -> Floats:
    return (
        _NO_MATRIX
        if activity is None
        else whole_lanes(activity).reshape(-1, padded(activity.shape[2]))
    )


def _shaped(array: Floats, shape: tuple[int, ...]) -> Tensor:
    return torch.from_numpy(array.reshape(*shape[:-1], -1)[..., : shape[-1]])


def _tape(rows: int, weights: Matrices, units: int) -> Tape:
    return Tape(aligned(rows, padded(len(weights.a))), *aligned(3, rows, padded(units)))


def _panels(weights: Matrices, spans: Sequence[Any], transposed: bool) -> Matrices:
    pairs = zip(weights, spans, strict=True)
    return Matrices(
        *(packed(w, transposed, s and s[transposed]) if len(w) else _NO_PANELS for w, s in pairs)
    )
