"""pinglab's subsets of MNIST. They are the same for every seed."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.data import prepared
from gatedloops.errors import InputError

_SPLIT_SEED = 42


class Digits(NamedTuple):
    """Pixels (0-255) shaped (image, pixel), with each image's label and index in MNIST."""

    pixels: NDArray[np.uint8]
    labels: NDArray[np.int64]
    indices: NDArray[np.int64]

    def take(self, chosen: NDArray[np.int64] | slice) -> "Digits":
        return Digits(self.pixels[chosen], self.labels[chosen], self.indices[chosen])

    def rates_hz(self, peak_rate_hz: float) -> NDArray[np.float64]:
        return self.pixels.astype(np.float64) * (peak_rate_hz / 255)


def load_digits(path: Path, part: str) -> Digits:
    """All of `part`, which is "train" or "test", from prepared MNIST."""
    arrays = prepared.load(path)
    images, labels = arrays[f"{part}_images"], arrays[f"{part}_labels"]
    return Digits(images.reshape(len(images), -1), labels.astype(np.int64), np.arange(len(labels)))


def sample(digits: Digits, count: int) -> Digits:
    if count > len(digits.labels):
        raise InputError(f"{count} images were asked for, but there are {len(digits.labels)}")
    return digits.take(np.random.RandomState(_SPLIT_SEED).choice(len(digits.labels), count, False))


def split(pool: Digits, validation_images: int) -> tuple[Digits, Digits]:
    """Training and validation images, stratified by class."""
    from sklearn.model_selection import train_test_split  # a second that evaluation need not pay

    training, validation = train_test_split(
        np.arange(len(pool.labels)),
        test_size=validation_images,
        random_state=_SPLIT_SEED,
        stratify=pool.labels,
    )
    return pool.take(training), pool.take(validation)
