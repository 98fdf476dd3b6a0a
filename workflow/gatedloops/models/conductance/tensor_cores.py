"""Products of spikes and float32 weights on a GPU's tensor cores, with no weight rounded.

Tensor cores multiply bfloat16, which has 8 of float32's 24 significant bits. A weight is the exact
sum of three such numbers, and a spike is 0 or 1, so only the sums round, and those are in float32.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from gatedloops.models.devices import is_transformed

Product = Callable[[Tensor, Tensor], Tensor]

CARDS = ((8, 0), (9, 0), (10, 0))
"""The compute capabilities of the A100, H100 and B200. Desktop cards lack the throughput to make
three products for the price of one."""

_UPPER_HALF = -(2**16)


def product_for(weights: Tensor) -> Product:
    """The quickest `spikes @ weights` for weights like these."""
    suits = (
        weights.is_cuda
        and weights.dtype == torch.float32
        and not is_transformed()
        and torch.cuda.get_device_capability(weights.device) in CARDS
    )
    return product if suits else torch.matmul


def product(spikes: Tensor, weights: Tensor) -> Tensor:
    if not torch.compiler.is_compiling():  # splitting pays only where it is fused
        return spikes @ weights
    flat: Tensor = _Product.apply(spikes.flatten(0, -2), weights)
    return flat.unflatten(0, spikes.shape[:-1])


def thirds(values: Tensor) -> Tensor:
    """The three terms of a matrix, side by side."""

    def upper(x: Tensor) -> Tensor:  # by a mask, since the compiler drops a cast there and back
        return (x.view(torch.int32) & _UPPER_HALF).view(torch.float32)

    high = upper(values)
    middle = upper(values - high)
    return torch.cat([high, middle, values - high - middle], 1).bfloat16()


def _times(spikes: Tensor, values: Tensor) -> Tensor:
    terms = torch.mm(spikes.bfloat16(), thirds(values), out_dtype=torch.float32)
    return terms.unflatten(1, (3, -1)).sum(1)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, spikes: Tensor, weights: Tensor) -> Tensor:
        ctx.save_for_backward(spikes, weights)
        return _times(spikes, weights)

    @staticmethod
    def backward(ctx: Any, by_product: Tensor) -> tuple[Tensor | None, Tensor | None]:
        spikes, weights = ctx.saved_tensors
        return (
            by_product @ weights.T if ctx.needs_input_grad[0] else None,
            _times(spikes.T, by_product) if ctx.needs_input_grad[1] else None,
        )
