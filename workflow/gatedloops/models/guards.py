"""The checks that every network makes before it runs, since a kernel trusts what it is given."""

from numbers import Integral

import numpy as np
import torch
from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.models.devices import is_transformed, suits_kernels
from gatedloops.simd.jit import kernel, trusting
from gatedloops.simd.lanes import Floats

LARGEST = 1e15
"""Of a spiking network's weights and strengths, so that no sum of products overflows float32."""

_LARGEST_BITS, _INFINITE_BITS = np.array([LARGEST, np.inf], "f4").view(np.uint32).tolist()
_ALL, _UNSIGNED = 2**32 - 1, 2**31 - 1

Shape = tuple[int | str, ...]
"""A name stands for any size above 0."""


def require_sizes(**sizes: int) -> None:
    for name, size in sizes.items():
        if not isinstance(size, Integral) or size < 1:
            raise InputError(f"{name} must be a whole number above 0, not {size}")


def require_shape(name: str, tensor: Tensor, shape: Shape) -> None:
    if not isinstance(tensor, Tensor):
        raise InputError(f"{name} must be a torch.Tensor, not {type(tensor).__name__}")
    if (found := tensor.shape) == shape:
        return
    if len(found) != len(shape) or not all(map(_fits, found, shape)):
        empty = "" if tensor.numel() else ", which is empty"
        wanted = ", ".join(map(str, shape))
        raise InputError(f"{name} must be shaped ({wanted}), not {tuple(found)}{empty}")


def require_shapes(network: nn.Module, **shapes: Shape) -> None:
    """Check the network's tensors of these names, which a user may have replaced."""
    for name, shape in shapes.items():
        require_shape(name, getattr(network, name), shape)


def as_input(name: str, tensor: Tensor, shape: Shape, like: Tensor) -> Tensor:
    """A real tensor of that shape, converted to the type of the weight `like`."""
    require_shape(name, tensor, shape)
    if tensor.is_complex():
        raise InputError(f"{name} must be real, not {tensor.dtype}")
    return tensor if tensor.dtype == like.dtype else tensor.to(like.dtype)


def require_finite(network: nn.Module, *names: str) -> set[str]:
    """Refuse NaN and inf in these tensors, which a threshold would hide. Names any with negatives.

    Within a transform such as `vmap` the values cannot be read, and nothing is checked.
    """
    negative = set()
    for name in () if is_transformed() else names:
        values = getattr(network, name)
        if suits_kernels(values) and _highest(values, _ALL) <= _LARGEST_BITS:
            continue
        least, most = map(float, torch.aminmax(values.detach()))
        if not -LARGEST <= least <= most <= LARGEST:
            raise InputError(f"{name} has values that are NaN, infinite or beyond ±{LARGEST:g}")
        if least < 0:
            negative.add(name)
    return negative


def all_finite(*tensors: Tensor | None) -> bool:
    """Whether these tensors, which suit the kernels, are free of NaN and inf."""
    return all(t is None or _highest(t, _UNSIGNED) < _INFINITE_BITS for t in tensors)


def _highest(values: Tensor, mask: int) -> int:
    """Floats from 0 upwards sort like their bits, and come before NaN and all negative ones."""
    return _highest_bits(values.numpy(force=True).ravel("K"), mask)


@trusting
@kernel
def _highest_bits(values: Floats, mask: int) -> int:
    found = np.uint32(0)
    for k in range(np.uint64(len(values))):
        found = max(found, np.uint32(np.float32(values[k]).view(np.uint32) & mask))
    return int(found)


def redefines(instance: object, base: type, *methods: str) -> bool:
    """Whether a subclass or an assignment has replaced any of these, which a kernel cannot see."""
    kind, own = type(instance), vars(instance)
    return any(name in own or getattr(kind, name) is not getattr(base, name) for name in methods)


def _fits(size: int, wanted: int | str) -> bool:
    return size > 0 and (size == wanted or isinstance(wanted, str))
