"""The rectified layer after the blocks. It has far more weights than a batch has values, and most
of its units are silent, so the weights are read where they lie and only active units pass back."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import linear

from gatedloops.models.devices import suits_kernels
from gatedloops.models.fusion import Gradients, Pass, fuse
from gatedloops.simd.products import packed, product


def dense(x: Tensor, weight: Tensor, bias: Tensor, fused: bool = True) -> Tensor:
    """`relu(linear(x, weight, bias))`, for x shaped (row, source).

    The kernel gives the weights a sparse gradient, which adds to a dense `.grad`.
    """
    if fused and suits_kernels(x, weight) and x.shape[1:] == weight.shape[1:]:
        return (fuse(_simulate, lambda *both: (linear(*both),), x, weight)[0] + bias).relu()
    return linear(x, weight, bias).relu()


def _simulate(taped: bool, x: Tensor, weight: Tensor) -> Pass:
    rows, matrix = (tensor.detach().contiguous().numpy() for tensor in (x, weight))

    def adjoint(by_results: Gradients, wanted: Sequence[bool]) -> Gradients:
        assert by_results[0] is not None
        by = by_results[0].numpy()
        active = np.flatnonzero(by.any(0))
        by_x, by_active = (
            torch.from_numpy(product(left, packed(right, False))[:, : x.shape[1]])
            for left, right in ((by.take(active, 1), matrix[active]), (by.T.take(active, 0), rows))
        )
        units = torch.from_numpy(active)[None]
        return by_x, torch.sparse_coo_tensor(units, by_active, weight.shape, check_invariants=False)

    result = product(matrix, packed(rows, True))[:, : len(rows)]
    return Pass((torch.from_numpy(result.T.copy()),), adjoint)
