"""The losses on generated trials. Each is in torch, and in a kernel that also gives its slopes.

Outputs and targets are shaped (step, trial, output).
"""

import math
from typing import NamedTuple

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from gatedloops.simd.jit import inline, kernel, stay_separate
from gatedloops.simd.lanes import Floats


class Terms(NamedTuple):
    """A loss for `score`: the squared error if it has `weights`, or else the cross-entropy."""

    weights: Floats
    start: int = 0
    stop: int = 0


class SquaredError(NamedTuple):
    """The mean, under `weights` shaped (step, 1, output)."""

    weights: Tensor

    def __call__(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return (self.weights * (outputs - targets).square()).mean()

    def terms(self, steps: int, outputs: int) -> Terms:
        return Terms(np.ascontiguousarray(self.weights.numpy().reshape(steps, outputs), np.float32))


class CrossEntropy(NamedTuple):
    """The mean over the steps of a `period`, of the outputs' softmax against the targets."""

    period: slice

    def __call__(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(outputs[self.period].mT, targets[self.period].mT)

    def terms(self, steps: int, outputs: int) -> Terms:
        return Terms(np.empty((0, outputs), np.float32), *self.period.indices(steps)[:2])


@kernel
def score(terms: Terms, outputs: Floats, targets: Floats, slopes: Floats) -> float:
    """Return the loss, and fill the `slopes` that it has. Trials without targets are spare."""
    stay_separate()
    if len(terms.weights):
        return _squared_error(outputs, targets, terms.weights, slopes)
    period = slice(terms.start, terms.stop)
    return _cross_entropy(outputs[period], targets[period], slopes[period])


@inline
def _squared_error(outputs: Floats, targets: Floats, weights: Floats, slopes: Floats) -> float:
    total, share = 0.0, 1 / targets.size
    for step in range(np.uint64(len(targets))):
        for output in range(np.uint64(targets.shape[2])):
            slope, squares = 2 * share * weights[step, output], 0.0
            for trial in range(np.uint64(targets.shape[1])):
                error = outputs[step, trial, output] - targets[step, trial, output]
                slopes[step, trial, output] = slope * error
                squares += error * error
            total += weights[step, output] * squares
    return total * share


@inline
def _cross_entropy(outputs: Floats, targets: Floats, slopes: Floats) -> float:
    total, share = 0.0, 1 / (targets.shape[0] * targets.shape[1])
    for step, trial in np.ndindex(targets.shape[:2]):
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
