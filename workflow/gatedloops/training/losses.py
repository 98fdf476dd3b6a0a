"""The losses on generated trials. Each is in torch, and in a kernel that also gives its slopes.

Outputs and targets are shaped (step, trial, output).
"""

import math
from typing import NamedTuple

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from gatedloops.simd.jit import kernel
from gatedloops.simd.lanes import Floats


class SquaredError(NamedTuple):
    """The mean, under `weights` shaped (step, 1, output)."""

    weights: Tensor

    def __call__(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return (self.weights * (outputs - targets).square()).mean()

    def with_slopes(self, outputs: Floats, targets: Floats) -> tuple[float, Floats]:
        weights, slopes = self.weights.numpy(), _room(outputs, targets)
        assert weights.shape == (len(outputs), 1, outputs.shape[2])
        return _squared_error(outputs, targets, weights, slopes), slopes


class CrossEntropy(NamedTuple):
    """The mean over the steps of a `period`, of the outputs' softmax against the targets."""

    period: slice

    def __call__(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(outputs[self.period].mT, targets[self.period].mT)

    def with_slopes(self, outputs: Floats, targets: Floats) -> tuple[float, Floats]:
        period, slopes = self.period, _room(outputs, targets)
        return _cross_entropy(outputs[period], targets[period], slopes[period]), slopes


def _room(outputs: Floats, targets: Floats) -> Floats:
    assert outputs.shape == targets.shape
    return np.zeros(outputs.shape, np.float32)


@kernel
def _squared_error(outputs: Floats, targets: Floats, weights: Floats, slopes: Floats) -> float:
    total, share = 0.0, 1 / outputs.size
    for step, trial, output in np.ndindex(outputs.shape):
        error = outputs[step, trial, output] - targets[step, trial, output]
        slopes[step, trial, output] = 2 * share * weights[step, 0, output] * error
        total += weights[step, 0, output] * (error * error)
    return total * share


@kernel
def _cross_entropy(outputs: Floats, targets: Floats, slopes: Floats) -> float:
    total, share = 0.0, 1 / (outputs.shape[0] * outputs.shape[1])
    for step, trial in np.ndindex(outputs.shape[:2]):
        y, target = outputs[step, trial], targets[step, trial]
        most, partition, mass = -math.inf, 0.0, 0.0
        for k in range(len(y)):
            most, mass = max(most, y[k]), mass + target[k]
        for k in range(len(y)):
            partition += math.exp(y[k] - most)
        for k in range(len(y)):
            log_chance = y[k] - most - math.log(partition)
            slopes[step, trial, k] = share * (mass * math.exp(log_chance) - target[k])
            total -= target[k] * log_chance
    return total * share
