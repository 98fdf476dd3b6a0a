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
from gatedloops.models.gated.kernel import Form, Links, Matrices, Trace
from gatedloops.models.links import (
    NO_LINK,
    NO_LISTING,
    NO_MATRIX,
    Link,
    Source,
    hand_over,
    link_for,
    pack,
    trained,
)
from gatedloops.models.padding import whole_lanes
from gatedloops.simd import activations
from gatedloops.simd.jit import trusting
from gatedloops.simd.lanes import Floats, aligned, padded, zeros
from gatedloops.simd.products import Spans, spans_of

# Whether the feedback gates W, and whether it is added.
FORMS: dict[Coupling, tuple[bool, bool]] = {
    couplings.vanilla: (False, False),
    couplings.additive: (False, True),
    couplings.multiplicative: (True, False),
    couplings.combined: (True, True),
}

Sparse = dict[str, tuple[Spans, Spans]]
"""For the matrices that have a mask, the spans of each and of its transpose."""

_simulate, _differentiate = trusting(kernel.simulate), trusting(kernel.differentiate)
_pack, _hand_over = trusting(pack), trusting(hand_over)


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
    form, spans, weights = arrange(equations, *tensors)
    links, widths = _links(weights, spans, taped), (padded(n), padded(len(weights.a)))
    states, rates = aligned(2, (steps + 1) * trials, padded(n))
    states[:trials] = whole_lanes(initial)
    trace = Trace(trials, states, rates, kernel.tape_for(steps if taped else 1, trials, *widths))
    _simulate(links, form, trace, _flat(drive))

    def adjoint(by_results: Gradients, wanted: Sequence[bool], _: Tensor) -> Gradients:
        by_drive, carried = aligned(steps * trials, padded(n)), aligned(2, trials, padded(n))
        gates, (coupled, plain, a, b) = len(weights.gated) > 0, wanted[3:]
        needs = (plain, coupled, a, b) if gates else (coupled or plain, False, a, b)
        each = [trained(x) if need else x for x, need in zip(links[:4], needs, strict=True)]
        learning = Links._make([*each, NO_LISTING])
        room = (by_drive, kernel.by_tape_for(trials, *widths), carried)
        _differentiate(learning, form, trace, _flat(by_results[0]), _flat(by_results[1]), *room)
        by = Matrices(*map(_gradient, weights, each))
        recurrent = (by.gated if gates else by.plain, by.plain if plain else None)
        return _shaped(by_drive, shape), _shaped(carried[0], shape[1:]), None, *recurrent, *by[2:]

    results = tuple(_shaped(x[trials:], shape) for x in (states, rates))
    return Pass(results, adjoint, results[1:])


def stepper(
    equations: Equations, trials: int, alpha: Tensor, *matrices: Any
) -> Callable[[Floats], Floats]:
    """A function from each step's drive to its rates, which keeps the state and no gradient."""
    (form, spans, weights), n = arrange(equations, alpha, *matrices), len(alpha)
    links = _links(weights, spans, False)
    tape = kernel.tape_for(1, trials, padded(n), padded(len(weights.a)))
    drive, (states, rates) = zeros(trials, padded(n)), zeros(2, 2 * trials, padded(n))
    trace = Trace(trials, states, rates, tape)
    given, before, after, result = (
        drive[:, :n],
        states[:trials],
        states[trials:],
        rates[trials:, :n],
    )

    def step(external: Floats) -> Floats:
        given[:], before[:] = external, after
        _simulate(links, form, trace, drive)
        return result

    return step


def arrange(
    equations: Equations, alpha: Tensor, coupled: Tensor, plain: Tensor | None, a: Tensor, b: Tensor
) -> tuple[Form, list[Any], Matrices]:
    """The kernel's constants, and its spans and matrices in the order of `Matrices`."""
    coupling, phi, gate, sparse = equations
    gates, adds = FORMS[coupling]
    recurrent = (plain, coupled) if gates else (coupled if plain is None else coupled + plain, None)
    feedback = (a, b) if gates or adds else (None, None)
    form = Form(
        whole_lanes(alpha), activations.NAMES.index(phi), activations.NAMES.index(gate), adds
    )
    spans = [sparse.get(name) for name in ("plain" if gates else "w", "coupled", "a", "b")]
    arrays = (
        NO_MATRIX if w is None else w.detach().contiguous().numpy() for w in recurrent + feedback
    )
    return form, spans, Matrices(*arrays)


def _flat(activity: Tensor | None) -> Floats:
    return (
        NO_MATRIX
        if activity is None
        else whole_lanes(activity).reshape(-1, padded(activity.shape[2]))
    )


def _shaped(array: Floats, shape: tuple[int, ...]) -> Tensor:
    return torch.from_numpy(array.reshape(*shape[:-1], -1)[..., : shape[-1]])


def _links(weights: Matrices, spans: Sequence[Any], back: bool) -> Links:
    def filled(weight: Floats, spans: Any) -> Link:
        _pack(Source(weight), link := link_for(weight.shape, spans, back))
        return link

    pairs = zip(weights, spans, strict=True)
    return Links._make([*(filled(w, s) if len(w) else NO_LINK for w, s in pairs), NO_LISTING])


def _gradient(weight: Floats, link: Link) -> Tensor | None:
    if not len(link.gradient):
        return None
    _hand_over(Source(weight, total := np.zeros(weight.shape, np.float32)), link)
    return torch.from_numpy(total)
