"""Tensors as the kernels read them."""

from torch import Tensor
from torch.nn.functional import pad

from gatedloops.simd.lanes import WIDTH, Floats


def whole_lanes(tensor: Tensor) -> Floats:
    """An array with the last axis padded by zeros, which shares memory where it can."""
    tensor, missing = tensor.detach(), -tensor.shape[-1] % WIDTH
    return (pad(tensor, (0, missing)) if missing else tensor).contiguous().numpy()
