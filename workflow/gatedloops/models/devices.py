"""What runs where: kernels on a CPU, and the compiled torch definitions on a GPU."""

import torch
from torch import Tensor
from torch.autograd import forward_ad

COMPILERS = {"cuda": "inductor"}
"""The backend of torch.compile for each type of device that has one."""


def is_transformed() -> bool:
    """Whether torch is following the operations for torch.func, forward mode or a compiler."""
    return (
        torch.compiler.is_compiling()
        or torch._C._are_functorch_transforms_active()
        or forward_ad._current_level >= 0
        or torch._C._is_tracing()
    )


def suits_kernels(*tensors: Tensor | None) -> bool:
    """Whether a kernel can take these, and torch needs to see nothing of what it does."""
    if "cpu" in COMPILERS or is_transformed() or torch.is_autocast_enabled("cpu"):
        return False
    return all(t is None or _is_plain(t) for t in tensors)


def suits_graphs(*tensors: Tensor | None) -> bool:
    """The same for a CUDA graph."""
    given = [tensor for tensor in tensors if tensor is not None]
    return (
        "cuda" in COMPILERS
        and all(tensor.is_cuda and not _is_batched(tensor) for tensor in given)
        and not (is_transformed() or torch.is_autocast_enabled("cuda"))
        and not torch.cuda.is_current_stream_capturing()
    )


def _is_plain(tensor: Tensor) -> bool:
    return tensor.is_cpu and tensor.dtype == torch.float32 and not _is_batched(tensor)


def _is_batched(tensor: Tensor) -> bool:
    """As by `is_grads_batched`."""
    return torch._C._functorch.is_legacy_batchedtensor(tensor)
