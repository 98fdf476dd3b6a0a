"""Report the sign of a noisy sequence's mean. Its last input is a constant Go signal."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.tasks.protocol import IntegrationTask


class Sequences(NamedTuple):
    """`inputs` is shaped (step, sequence, 1). `ideal` is the ideal observer's answer."""

    inputs: NDArray[np.float32]
    labels: NDArray[np.int64]
    ideal: NDArray[np.int64]


def draw_sequences(
    task: IntegrationTask,
    count: int,
    rng: np.random.Generator,
    delay: int = 0,
    silent: bool = False,
) -> Sequences:
    """Classes alternate. `delay` steps of noise, or of silence, part the sequence's two halves."""
    labels = np.arange(count) % 2
    means = (2 * labels - 1) * rng.uniform(0, task.largest_mean, count)
    spread = task.length / task.noise_divisor
    sd = math.sqrt(spread) if task.noise_is == "variance" else spread
    evidence = means + sd * rng.standard_normal((task.length - 1, count))
    pause = rng.standard_normal((delay, count)) * (0 if silent else sd)
    half = task.length // 2
    inputs = np.vstack([evidence[:half], pause, evidence[half:], np.full(count, task.go)])
    return Sequences(inputs[..., None].astype(np.float32), labels, (evidence.sum(0) > 0) * 1)


def leaky_answers(inputs: NDArray[np.float32], alpha: float) -> NDArray[np.int64]:
    """Those of an observer who forgets evidence as an unconnected unit with that dt / τ does."""
    evidence = inputs[:-1, :, 0]
    return ((1 - alpha) ** np.arange(len(evidence))[::-1] @ evidence > 0) * 1
