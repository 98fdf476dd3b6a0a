"""Products of spikes and float32 weights on a GPU's tensor cores, with no weight rounded.

Tensor cores multiply bfloat16, which has 8 of float32's 24 significant bits. A weight is the exact
sum of three such numbers, and a spike is 0 or 1, so only the sums round, and those are in float32.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor

from gatedloops.models.devices import is_transformed

CARDS = ((8, 0), (9, 0), (10, 0))
"""The compute capabilities of the A100, H100 and B200. Desktop cards lack the throughput to make
three products for the price of one."""

_UPPER_HALF = -(2**16)


class Matrix(NamedTuple):
    """Weights, with their `thirds` where tensor cores are to multiply by them."""

    weights: Tensor
    terms: Tensor | None = None


def prepared(weights: Tensor) -> Matrix:
    """The weights, split once for all the products of a pass."""
    suits = (
        weights.is_cuda
        and weights.dtype == torch.float32
        and not is_transformed()
        and torch.cuda.get_device_capability(weights.device) in CARDS
    )
    return Matrix(weights, thirds(weights.detach()) if suits else None)


def product(spikes: Tensor, matrix: Matrix) -> Tensor:
    """`spikes @ matrix.weights`. Three terms pay only where their sum is fused."""
    if matrix.terms is None or not torch.compiler.is_compiling():
        return spikes @ matrix.weights
    flat: Tensor = _Product.apply(spikes.flatten(0, -2), *matrix)
    return flat.unflatten(0, spikes.shape[:-1])


def thirds(values: Tensor) -> Tensor:
    """The three terms of a matrix, side by side."""

    def upper(x: Tensor) -> Tensor:  # by a mask, since the compiler drops a cast there and back
        return (x.view(torch.int32) & _UPPER_HALF).view(torch.float32)

    high = upper(values)
    middle = upper(values - high)
    return torch.cat([high, middle, values - high - middle], 1).bfloat16()


def _times(spikes: Tensor, terms: Tensor) -> Tensor:
    products = torch.mm(spikes.bfloat16(), terms, out_dtype=torch.float32)
    return products.unflatten(1, (3, -1)).sum(1)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, spikes: Tensor, weights: Tensor, terms: Tensor) -> Tensor:
        ctx.save_for_backward(spikes, weights)
        return _times(spikes, terms)

    @staticmethod
    def backward(ctx: Any, by_product: Tensor) -> tuple[Tensor | None, ...]:
        spikes, weights = ctx.saved_tensors
        return (
            by_product @ weights.T if ctx.needs_input_grad[0] else None,
            _times(spikes.T, thirds(by_product)) if ctx.needs_input_grad[1] else None,
            None,
        )
