"""Clipping and Adam on one vector of weights, in two passes."""

import math

import numpy as np
from numpy import float32

from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import WIDTH, Floats, load, spread, total

_BLOCK = 128 * WIDTH
"""The squares that are summed in single precision."""

_NEGLIGIBLE = float32(1e-33)
"""A moment that decays below this is 0, since denormal numbers are slow on many CPUs."""


@kernel
def step(
    weights: Floats,
    gradient: Floats,
    mean: Floats,
    square: Floats,
    steps: Floats,
    fallback: Floats,
    rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
    weight_decay: float,
    clip_norm: float,
) -> bool:
    """Step, and keep the old weights in `fallback`, unless the gradient's norm overflows."""
    norm = math.sqrt(float32(_sum_of_squares(gradient)))
    if not math.isfinite(norm):
        return False
    steps[0] += 1
    scale, decay = float32(clip_norm / norm if norm > clip_norm else 1), float32(weight_decay)
    size = float32(rate / (1 - beta1 ** steps[0]))
    unbias = float32(1 / math.sqrt(1 - beta2 ** steps[0]))
    for index in range(len(weights)):
        k = np.uint64(index)
        w = weights[k]
        g = scale * gradient[k] + decay * w
        m = mean[k] + float32(1 - beta1) * (g - mean[k])
        v = float32(beta2) * square[k] + float32(1 - beta2) * g * g
        mean[k] = float32(0) if abs(m) < _NEGLIGIBLE else m
        square[k] = float32(0) if v < _NEGLIGIBLE else v
        fallback[k], weights[k] = w, w - size * m / (np.sqrt(v) * unbias + float32(epsilon))
    return True


@inline
def _sum_of_squares(values: Floats) -> float:
    whole, result = len(values) - len(values) % WIDTH, 0.0
    for block in range(0, whole, _BLOCK):
        summed = spread(0)
        for first in range(block, min(block + _BLOCK, whole), WIDTH):
            summed += load(values, (first,)) * load(values, (first,))
        result += total(summed)
    for value in values[whole:]:
        result += value * value
    return result
