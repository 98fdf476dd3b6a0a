from torch import Tensor
from torch.nn.functional import pad

from gatedloops.simd.lanes import WIDTH, Floats


def whole_lanes(tensor: Tensor) -> Floats:
    """As a kernel reads it, with the last axis padded by zeros. Shares memory where it can."""
    tensor, missing = tensor.detach(), -tensor.shape[-1] % WIDTH
    return (pad(tensor, (0, missing)) if missing else tensor).contiguous().numpy()
