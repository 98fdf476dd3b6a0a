"""A matrix that is applied to many rows, at once or on every step of a recurrence."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import linear

from gatedloops.models.devices import suits_kernels
from gatedloops.simd import products
from gatedloops.simd.lanes import WIDTH, Floats, aligned, padded, zeros


class Tied:
    """`linear(x, weight)` for one forward and backward pass, with x shaped (row, source).

    For float32 on a CPU, the matrix is packed once and its gradient is one product over all calls.
    """

    def __init__(self, weight: Tensor) -> None:
        self.weight, self.uses, self.fused = weight, _Uses(weight), suits_kernels(weight)
        self.token = _Gather.apply(weight, self.uses) if self.fused else weight

    def __call__(self, x: Tensor) -> Tensor:
        result: Tensor = (
            _Apply.apply(x, self.token, self.uses) if self.fused else linear(x, self.weight)
        )
        return result


class _Uses:
    """`pairs` has the derivative by the result and the input of each call that was reached."""

    def __init__(self, weight: Tensor) -> None:
        self.weight = weight.detach()
        self.panels: dict[bool, products.Panels] = {}
        self.pairs: list[tuple[Floats, Floats]] = []

    def multiply(self, x: Floats, transposed: bool) -> Tensor:
        if transposed not in self.panels:
            self.panels[transposed] = products.packed(self.weight.contiguous().numpy(), transposed)
        columns = self.weight.shape[not transposed]
        out = aligned(len(x), padded(columns))
        products.multiply_into(x, self.panels[transposed], out)
        return torch.from_numpy(out[:, :columns])


class _Apply(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, token: Tensor, uses: _Uses) -> Tensor:
        if x.shape[1:] != uses.weight.shape[1:] or x.dtype != torch.float32:
            raise ValueError(f"the inputs must be float32, with {uses.weight.shape[1]} channels")
        ctx.x, ctx.uses = x.detach().contiguous().numpy(), uses
        return uses.multiply(ctx.x, True)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, by_result: Tensor) -> tuple[Any, ...]:
        given = by_result.contiguous().numpy()
        ctx.uses.pairs.append((given, ctx.x))
        by_x = ctx.uses.multiply(given, False) if ctx.needs_input_grad[0] else None
        return by_x, torch.zeros(()), None


class _Gather(torch.autograd.Function):
    """Every `_Apply` depends on its result, so its backward pass comes after all of theirs."""

    @staticmethod
    def forward(ctx: Any, weight: Tensor, uses: _Uses) -> Tensor:
        ctx.uses = uses
        return torch.zeros(())

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, _: Tensor) -> tuple[Any, ...]:
        rows, columns = ctx.uses.weight.shape
        gradient = zeros(rows, padded(columns))
        scratch = aligned(padded(columns) // WIDTH, products.DEPTH, WIDTH)
        pairs = ctx.uses.pairs
        by_results, inputs = (
            pairs[0] if len(pairs) == 1 else map(np.concatenate, zip(*pairs, strict=True))
        )
        pairs.clear()
        spans = products.everything(rows, columns)
        products.add_outer_into(by_results, inputs, gradient, spans, scratch)
        return torch.from_numpy(gradient[:, :columns]), None
