"""Clipping and Adam on one vector of weights, in two passes."""

import math
from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.simd.jit import inline, kernel, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, load, spread, total

_BLOCK = 128 * WIDTH
"""The squares that are summed in single precision."""

_NEGLIGIBLE = float32(1e-33)
"""A moment that decays below this is 0, since denormal numbers are slow on many CPUs."""


class Vector(NamedTuple):
    """The weights and all that goes with them. Each row of `penalised` is the start and the stop
    of a part, whose penalty has a gradient of its `shrinkage` times the weights."""

    weights: Floats
    gradient: Floats
    mean: Floats
    square: Floats
    steps: Floats
    fallback: Floats
    penalised: NDArray[np.int64]
    shrinkage: Floats


class Settings(NamedTuple):
    rate: float
    beta1: float
    beta2: float
    epsilon: float
    weight_decay: float
    clip_norm: float


@kernel
def clear(vector: Vector) -> None:
    """Leave only the penalties in the gradient. The penalised parts are in order."""
    stay_separate()
    weights, gradient, done = vector.weights, vector.gradient, 0
    for part, shrinkage in enumerate(vector.shrinkage):
        start, stop = vector.penalised[part, 0], vector.penalised[part, 1]
        gradient[done:start] = 0
        for k in range(np.uint64(start), np.uint64(stop)):
            gradient[k] = shrinkage * weights[k]
        done = stop
    gradient[done:] = 0


@kernel
def step(vector: Vector, settings: Settings) -> bool:
    """Step, and keep the old weights in `fallback`, unless the gradient's norm overflows."""
    stay_separate()
    weights, gradient, mean, square, steps, fallback, _, _ = vector
    rate, beta1, beta2, epsilon, weight_decay, clip_norm = settings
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
