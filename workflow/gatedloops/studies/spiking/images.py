"""A task's images as batches of spike trains."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.data.mnist import load_digits
from gatedloops.errors import InputError
from gatedloops.randomness import stream
from gatedloops.simd.events import SpikeTrains
from gatedloops.store.workspace import Workspace
from gatedloops.studies.spiking.condition import SpikingCondition
from gatedloops.tasks.lines import draw_lines

CHUNK = 256
"""Images encoded at once, where the learning rule sets no batch size."""


class Batch(NamedTuple):
    trains: SpikeTrains
    labels: NDArray[np.int64]


class Images:
    """The training or test part. Lines are encoded once, and digits afresh in every epoch.

    Images, order and spikes depend on the seed, and not on the network.
    """

    pixels: np.ndarray

    def __init__(self, run: Workspace, condition: SpikingCondition, part: str) -> None:
        self.seed, self.part, self.stimuli = run.seed, part, condition.stimuli
        count = self.stimuli.training_images if part == "train" else self.stimuli.test_images
        self.encoded: SpikeTrains | None = None
        if condition.task == "line":
            rng = stream(run.seed, f"{part} lines")
            self.pixels, self.labels = draw_lines(count, rng)
            self.encoded, self.classes = self._encode(self.pixels, 1, rng), 2
        else:
            digits = load_digits(run.datasets["mnist"], part)
            if count > len(digits.labels):
                raise InputError(
                    f"{count} images were asked for, but there are {len(digits.labels)}"
                )
            self.pixels, self.labels = digits.pixels[:count], digits.labels[:count]
            self.classes = 10

    def batches(self, size: int, epoch: int) -> Iterator[Batch]:
        if self.encoded and self.part == "test":
            yield Batch(self.encoded, self.labels)
            return
        rng, count = stream(self.seed, self.part, epoch), len(self.labels)
        order = rng.permutation(count) if self.part == "train" else np.arange(count)
        for first in range(0, count, size):
            chosen = order[first : first + size]
            if self.encoded:
                yield Batch(self.encoded.take(chosen), self.labels[chosen])
            else:
                yield Batch(self._encode(self.pixels[chosen], 255, rng), self.labels[chosen])

    def _encode(self, pixels: np.ndarray, white: int, rng: np.random.Generator) -> SpikeTrains:
        chance = pixels * (self.stimuli.peak_probability / white)
        return SpikeTrains.draw(chance, self.stimuli.steps, rng)
