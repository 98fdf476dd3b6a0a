"""A matrix that is applied to many rows, at once or on every step of a recurrence."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import linear

from gatedloops.errors import InputError
from gatedloops.models.devices import suits_kernels
from gatedloops.models.fusion import needs_definition
from gatedloops.models.guards import all_finite
from gatedloops.simd import products
from gatedloops.simd.lanes import Floats, aligned, padded, zeros


class Tied:
    """The map `linear(x, weight)` for one forward pass, with x shaped (row, source).

    For float32 on a CPU, the matrix is packed once and its gradient is one product over all calls.
    """

    def __init__(self, weight: Tensor, fused: bool = True) -> None:
        suits = fused and suits_kernels(weight) and all_finite(weight)
        self.weight, self.uses = weight, _Uses(weight) if suits else None
        self.token = _Gather.apply(weight, self.uses) if self.uses else weight

    def __call__(self, x: Tensor) -> Tensor:
        if not self.uses:
            return linear(x, self.weight)
        result: Tensor = _Apply.apply(x, self.weight, self.token, self.uses)
        return result


class _Uses:
    """The packed matrix, and what the running backward pass has left for its gradient."""

    def __init__(self, weight: Tensor) -> None:
        self.weight = weight.detach()
        self.panels: dict[bool, products.Panels] = {}
        self._pairs: tuple[int, list[tuple[Floats, Floats]]] = (-1, [])

    def pairs(self) -> list[tuple[Floats, Floats]]:
        """The derivative by the result, and the input, of each call that this pass has reached.

        A pass that wants no gradient for the matrix leaves its pairs behind, so they are dropped.
        """
        if self._pairs[0] != (current := torch._C._current_graph_task_id()):
            self._pairs = (current, [])
        return self._pairs[1]

    def multiply(self, x: Floats, transposed: bool) -> Tensor:
        if transposed not in self.panels:
            self.panels[transposed] = products.packed(self.weight.contiguous().numpy(), transposed)
        columns = self.weight.shape[not transposed]
        out = aligned(len(x), padded(columns))
        products.multiply_into(x, self.panels[transposed], out)
        return torch.from_numpy(out[:, :columns])


class _Apply(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, token: Tensor, uses: _Uses) -> Tensor:
        if x.shape[1:] != weight.shape[1:] or x.ndim != 2 or x.dtype != torch.float32:
            raise InputError(f"the inputs must be float32, with {weight.shape[1]} channels")
        ctx.x, ctx.uses = x.detach().contiguous().numpy(), uses
        ctx.save_for_backward(x, weight)
        return uses.multiply(ctx.x, True)

    @staticmethod
    def backward(ctx: Any, by_result: Tensor) -> tuple[Any, ...]:
        x, weight = ctx.saved_tensors
        if needs_definition(by_result):
            return by_result @ weight, by_result.T @ x, None, None
        given = by_result.contiguous().numpy()
        ctx.uses.pairs().append((given, ctx.x))
        by_x = ctx.uses.multiply(given, False) if ctx.needs_input_grad[0] else None
        return by_x, None, None, None


class _Gather(torch.autograd.Function):
    """Gives the matrix its gradient. Every `_Apply` takes its result, so they all come first."""

    @staticmethod
    def forward(ctx: Any, weight: Tensor, uses: _Uses) -> Tensor:
        ctx.uses = uses
        return torch.zeros(())

    @staticmethod
    def backward(ctx: Any, _: Tensor) -> tuple[Any, ...]:
        if not (pairs := ctx.uses.pairs()):
            return None, None
        rows, columns = ctx.uses.weight.shape
        gradient = zeros(columns, padded(rows))
        by_results, inputs = (
            pairs[0] if len(pairs) == 1 else map(np.concatenate, zip(*pairs, strict=True))
        )
        pairs.clear()
        products.add_outer_into(inputs, by_results, gradient, products.everything(columns, rows))
        return torch.from_numpy(products.unturned(gradient, rows)), None
