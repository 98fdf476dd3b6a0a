"""What runs where: kernels on a CPU, and the compiled torch definitions on a GPU."""

import torch
from torch import Tensor

COMPILERS = {"cuda": "inductor"}
"""The backend of torch.compile for each type of device that has one."""


def suits_kernels(*tensors: Tensor) -> bool:
    return "cpu" not in COMPILERS and all(t.is_cpu and t.dtype == torch.float32 for t in tensors)
