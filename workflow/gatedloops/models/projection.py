"""A matrix that is applied to many rows, by the kernels' products."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import linear

from gatedloops.errors import InputError
from gatedloops.models.devices import suits_kernels
from gatedloops.models.fusion import Gradients, Pass, fuse
from gatedloops.models.guards import all_finite
from gatedloops.simd.products import outer_sum, packed, product


def project(x: Tensor, weight: Tensor, fused: bool = True) -> Tensor:
    """`linear(x, weight)`, for x shaped (row, source). On a CPU, its zeros cost nothing."""
    if not (fused and suits_kernels(weight) and all_finite(weight)):
        return linear(x, weight)
    if x.shape[1:] != weight.shape[1:] or x.ndim != 2 or x.dtype != torch.float32:
        raise InputError(f"the inputs must be float32, with {weight.shape[1]} channels")
    return fuse(_simulate, lambda x, weight: (linear(x, weight),), x, weight)[0]


def _simulate(taped: bool, x: Tensor, weight: Tensor) -> Pass:
    rows, matrix = (tensor.detach().contiguous().numpy() for tensor in (x, weight))

    def adjoint(by_results: Gradients, wanted: Sequence[bool]) -> Gradients:
        assert by_results[0] is not None
        by = by_results[0].contiguous().numpy()
        by_x = product(by, packed(matrix, False))[:, : x.shape[1]] if wanted[0] else None
        by_weight = outer_sum(by, rows, matrix.shape) if wanted[1] else None
        return [found if found is None else torch.from_numpy(found) for found in (by_x, by_weight)]

    result = product(rows, packed(matrix, True))[:, : len(matrix)]
    return Pass((torch.from_numpy(result),), adjoint)
