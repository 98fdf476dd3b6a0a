"""A kernel behind torch's autograd, with its torch definition for what the kernel cannot do."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from gatedloops.models.devices import suits_graphs, suits_kernels

Gradients = Sequence[Tensor | None]


class Pass(NamedTuple):
    """A kernel's forward pass.

    `adjoint(by_results, wanted, *kept)` gives a gradient for each tensor, of which those not
    `wanted` may be None, as may those by unused results. Autograd watches the `kept` tensors for
    edits, and frees them after the backward pass.
    """

    results: tuple[Tensor, ...]
    adjoint: Callable[..., Gradients]
    kept: tuple[Tensor, ...] = ()


def fuse(
    simulate: Callable[..., Pass], define: Callable[..., Sequence[Tensor]], *tensors: Tensor | None
) -> tuple[Tensor, ...]:
    """The results of `simulate(taped, *tensors)`, which must be those of `define(*tensors)`."""
    if torch.is_grad_enabled() and any(t is not None and t.requires_grad for t in tensors):
        results: tuple[Tensor, ...] = _Fused.apply(simulate, define, *tensors)
        return results
    return simulate(False, *tensors).results


def needs_definition(*by_results: Tensor | None) -> bool:
    """Whether this backward pass will itself be differentiated, or is batched."""
    return torch.is_grad_enabled() or not (suits_kernels(*by_results) or suits_graphs(*by_results))


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, simulate: Any, define: Any, *tensors: Tensor | None) -> Any:
        results, ctx.adjoint, kept = simulate(True, *tensors)
        ctx.define = define
        ctx.save_for_backward(*tensors, *kept)
        ctx.set_materialize_grads(False)
        return results

    @staticmethod
    def backward(ctx: Any, *by_results: Tensor | None) -> tuple[Tensor | None, ...]:
        saved, wanted = ctx.saved_tensors, ctx.needs_input_grad[2:]
        if all(by is None for by in by_results):
            return (None,) * (2 + len(wanted))
        if needs_definition(*by_results):
            return None, None, *_defined(ctx.define, saved[: len(wanted)], by_results, wanted)
        return None, None, *ctx.adjoint(by_results, wanted, *saved[len(wanted) :])


def _defined(
    define: Any, tensors: Gradients, by_results: Gradients, wanted: Sequence[bool]
) -> Gradients:
    """The gradients by autograd, from a second forward pass through the definition."""
    with torch.enable_grad():
        # Aliases, so that a tensor that was computed from another passes nothing on to it here.
        own: list[Any] = [t if t is None else t.view_as(t) for t in tensors]
        pairs = zip(define(*own), by_results, strict=True)
        used = [(result, by) for result, by in pairs if by is not None and result.requires_grad]
    found = iter(
        torch.autograd.grad(
            [result for result, _ in used],
            [t for t, need in zip(own, wanted, strict=True) if need],
            [by for _, by in used],
            create_graph=torch.is_grad_enabled(),
            allow_unused=True,
        )
    )
    return [next(found) if need else None for need in wanted]
