"""The gated circuit's CPU kernel, on torch's tensors."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops.models import couplings
from gatedloops.models.couplings import Coupling
from gatedloops.models.fusion import Gradients, Pass
from gatedloops.models.gated import kernel
from gatedloops.models.gated.kernel import Matrices, Tape
from gatedloops.models.padding import whole_lanes
from gatedloops.simd import activations
from gatedloops.simd.lanes import WIDTH, Floats, aligned, padded, zeros
from gatedloops.simd.products import DEPTH, Spans, packed, room_for, spans_of

# Whether the feedback gates W, and whether it is added.
FORMS: dict[Coupling, tuple[bool, bool]] = {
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


class Equations(NamedTuple):
    """What a circuit computes, apart from the values of its tensors."""

    coupling: Coupling
    activation: str
    gate: str
    sparse: Sparse


def sparse_parts(masks: dict[str, Tensor]) -> Sparse:
    """The spans that the masks of "w", "coupled", "a" and "b" leave."""
    support = {name: mask.numpy() != 0 for name, mask in masks.items()}
    if "coupled" in masks:
        present = support.get("w", True)
        support["plain"] = present & (masks["coupled"].numpy() != 1)
        support["coupled"] &= present
    return {name: (spans_of(used), spans_of(used.T)) for name, used in support.items()}


def simulate(
    equations: Equations, taped: bool, drive: Tensor, initial: Tensor, *tensors: Any
) -> Pass:
    """States and rates, as `GatedCircuit.recur` defines them. `tensors` are α and the `Weights`."""
    steps, trials, n = shape = drive.shape
    form, spans, weights = _arrange(equations, *tensors)
    states, rates = aligned(2, (steps + 1) * trials, padded(n))
    states[:trials] = whole_lanes(initial)
    tape = _tape(trials * steps if taped else trials, weights, n)
    kernel.simulate(_panels(weights, spans, True), *form, _flat(drive), states, rates, tape)

    def adjoint(by_results: Gradients, wanted: Sequence[bool], _: Tensor) -> Gradients:
        by_drive, carried = aligned(steps * trials, padded(n)), zeros(2, trials, padded(n))
        gates, (coupled, plain, a, b) = len(weights.gated) > 0, wanted[3:]
        needs = (plain, coupled, a, b) if gates else (coupled or plain, False, a, b)
        gradients = Matrices(
            *(
                zeros(len(w), padded(w.shape[1])) if need else _NO_MATRIX
                for w, need in zip(weights, needs, strict=True)
            )
        )
        kernel.differentiate(
            _panels(weights, spans, False),
            *form,
            rates,
            tape,
            _flat(by_results[0]),
            _flat(by_results[1]),
            by_drive,
            _tape(steps * trials, weights, n),
            carried,
            gradients,
            aligned(padded(max(n, len(weights.a))) // WIDTH, DEPTH, WIDTH),
        )
        pairs = zip(gradients, weights, strict=True)
        by = Matrices(*(_shaped(d, w.shape) if len(d) else None for d, w in pairs))
        recurrent = (by.gated if gates else by.plain, by.plain if plain else None)
        return _shaped(by_drive, shape), _shaped(carried[0], shape[1:]), None, *recurrent, *by[2:]

    results = tuple(_shaped(x[trials:], shape) for x in (states, rates))
    return Pass(results, adjoint, results[1:])


def stepper(
    equations: Equations, trials: int, alpha: Tensor, *matrices: Any
) -> Callable[[Floats], Floats]:
    """A function from each step's drive to its rates, which keeps the state and no gradient."""
    (form, spans, weights), n = _arrange(equations, alpha, *matrices), len(alpha)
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
        kernel.simulate(panels, *form, drive, states, rates, tape)
        return result

    return step


def _arrange(
    equations: Equations, alpha: Tensor, coupled: Tensor, plain: Tensor | None, a: Tensor, b: Tensor
) -> tuple[_Form, list[Any], Matrices]:
    """The kernel's constants, and its spans and matrices in the order of `Matrices`."""
    coupling, phi, gate, sparse = equations
    gates, adds = FORMS[coupling]
    recurrent = (plain, coupled) if gates else (coupled if plain is None else coupled + plain, None)
    feedback = (a, b) if gates or adds else (None, None)
    form = (whole_lanes(alpha), activations.NAMES.index(phi), activations.NAMES.index(gate), adds)
    spans = [sparse.get(name) for name in ("plain" if gates else "w", "coupled", "a", "b")]
    arrays = (
        _NO_MATRIX if w is None else w.detach().contiguous().numpy() for w in recurrent + feedback
    )
    return form, spans, Matrices(*arrays)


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
