"""The block in torch, and behind its kernel."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import batch_norm, conv2d, max_pool2d

from gatedloops.models.convolution import kernel
from gatedloops.models.devices import suits_kernels
from gatedloops.models.fusion import Gradients, Pass, fuse
from gatedloops.simd.lanes import WIDTH, Floats, aligned
from gatedloops.simd.winograd import FILTER, PRODUCTS, TILE

_COLUMNS = 16
"""So many fill whole registers with any number of channels, and make an even number of tiles."""


def block(images: Tensor, weight: Tensor, norm: nn.BatchNorm2d, fused: bool = True) -> Tensor:
    """3 × 3 filters, `norm`, the largest of each 2 × 2, and a ReLU. Channels come last.

    Pooling comes before the ReLU, which gives the same result for a quarter of the work.
    """
    tensors = (images, weight, norm.weight, norm.bias)
    if fused and suits_kernels(*tensors) and _fits(images, weight, norm):
        return fuse(partial(_simulate, norm), partial(_define, norm.eps), *tensors)[0]
    return _around(norm, images, weight)


def _around(normalise: Callable[..., Tensor], images: Tensor, weight: Tensor) -> Tensor:
    maps = normalise(conv2d(images.permute(0, 3, 1, 2), weight, padding=1))
    return max_pool2d(maps, 2).relu().permute(0, 2, 3, 1)


def _define(eps: float, x: Tensor, weight: Tensor, gain: Tensor, bias: Tensor) -> tuple[Tensor]:
    """A training pass once more, which leaves the running averages alone."""
    return (
        _around(lambda maps: batch_norm(maps, None, None, gain, bias, True, 0, eps), x, weight),
    )


def _fits(images: Tensor, weight: Tensor, norm: nn.BatchNorm2d) -> bool:
    _, rows, columns, before = images.shape
    return (
        weight.shape == (norm.num_features, before, 3, 3)
        and images.numel() > 0
        and rows % TILE == columns % _COLUMNS == len(weight) % WIDTH == 0
        and norm.track_running_stats
        and norm.momentum is not None
        and not (images.requires_grad and before % WIDTH)
        and (norm.training or not torch.is_grad_enabled())
    )


def _simulate(norm: nn.BatchNorm2d, taped: bool, *tensors: Tensor) -> Pass:
    images, weight, gain, bias = (tensor.detach().contiguous().numpy() for tensor in tensors)
    (count, rows, columns, before), after = images.shape, len(weight)
    # A filter takes the sign of its gain, so that pooling can come before the normalisation.
    sign, size = np.copysign(np.float32(1), gain), count * rows * columns
    signed = (weight.reshape(after, before, 9).T * sign).reshape(9, before, -1, WIDTH)
    filters = aligned(after // WIDTH, PRODUCTS, before, WIDTH)
    by_panel = signed.transpose(2, 0, 1, 3).reshape(len(filters), 9, -1)
    np.matmul(FILTER, by_panel, out=filters.reshape(len(filters), PRODUCTS, -1))
    room = kernel.room_for(rows, columns, before, after)
    maps, sums = aligned(count if taped else 1, rows, columns, after), aligned(count, 2, after)
    pooled, out = (aligned(count, rows // 2, columns // 2, after) for _ in range(2))
    kernel.convolve(images, filters, room, maps, pooled, sums)
    mean, variance = _moments(norm, sums.sum(0, np.float64) / size, sign, size)
    precision = 1 / np.sqrt(variance + norm.eps)
    slope = abs(gain) * precision
    line = np.array([slope, bias - slope * mean], np.float32)
    kernel.rectify(pooled.reshape(-1, after), line, out.reshape(-1, after))

    def adjoint(by_results: Gradients, wanted: Sequence[bool]) -> Gradients:
        assert by_results[0] is not None
        passed = aligned(*out.shape)
        kernel.pass_back(by_results[0].contiguous().numpy(), out, pooled, passed, sums)
        by_bias, weighted = sums.sum(0, np.float64)
        by_gain = (weighted - mean * by_bias) * precision
        tilt = -slope * precision * by_gain / size
        terms = np.array([slope, tilt, -slope * by_bias / size - tilt * mean], np.float32)
        by_images = aligned(count * wanted[0], rows, columns, before)
        turned = aligned(len(filters) * wanted[0], PRODUCTS, before // WIDTH, WIDTH, WIDTH)
        if wanted[0]:
            turned[:] = filters.reshape(turned.shape).swapaxes(3, 4)
        by_filters = aligned(len(filters), PRODUCTS, before + before % 2, WIDTH)
        by_map = aligned(rows, columns, after)
        kernel.adjoint(
            images, maps, pooled, passed, terms, turned, room, by_map, by_filters, by_images
        )
        by_signed = FILTER.T @ by_filters[:, :, :before].reshape(len(filters), PRODUCTS, -1)
        by_weight = by_signed.reshape(-1, 9, before, WIDTH).transpose(0, 3, 2, 1)
        by_weight = by_weight.reshape(weight.shape) * sign[:, None, None, None]
        found = (by_images, by_weight, sign * by_gain, by_bias)
        pairs = zip(found, wanted, strict=True)
        return [torch.from_numpy(by).float() if need else None for by, need in pairs]

    return Pass((torch.from_numpy(out),), adjoint)


def _moments(norm: nn.BatchNorm2d, means: np.ndarray, sign: Floats, size: int) -> np.ndarray:
    """The mean and variance that `norm` would use. It learns from them, if it is training."""
    means_so_far, variances_so_far, batches = norm.buffers()
    if not norm.training:
        return np.array([sign * means_so_far.numpy(), variances_so_far.numpy()])
    mean, variance = means[0], np.maximum(means[1] - means[0] ** 2, 0)
    share = norm.momentum or 0
    means_so_far.lerp_(torch.from_numpy(sign * mean).float(), share)
    variances_so_far.lerp_(torch.from_numpy(variance * size / (size - 1)).float(), share)
    batches.add_(1)
    return np.array([mean, variance])
