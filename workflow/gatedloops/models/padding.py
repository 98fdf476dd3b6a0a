"""Tensors as the kernels read them."""

from torch import Tensor

from gatedloops.simd.lanes import WIDTH, Floats, padded, zeros


def whole_lanes(tensor: Tensor) -> Floats:
    """An array with the last axis padded by zeros, which shares memory where it can."""
    *others, size = tensor.shape
    if size % WIDTH == 0:
        return tensor.detach().contiguous().numpy()
    array = zeros(*others, padded(size))
    array[..., :size] = tensor.detach().numpy()
    return array
