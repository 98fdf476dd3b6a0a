"""MNIST (LeCun and Cortes) from its IDX files."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.data import idx, prepared
from gatedloops.data.archives import content_of, members_of
from gatedloops.data.prepared import Arrays

_FILES = {
    "train_images": "train-images-idx3-ubyte",
    "train_labels": "train-labels-idx1-ubyte",
    "test_images": "t10k-images-idx3-ubyte",
    "test_labels": "t10k-labels-idx1-ubyte",
}


class Digits(NamedTuple):
    """Pixels (0-255) shaped (image, pixel), with each image's label and index in MNIST."""

    pixels: NDArray[np.uint8]
    labels: NDArray[np.int64]
    indices: NDArray[np.int64]

    def take(self, chosen: NDArray[np.int64] | slice) -> "Digits":
        return Digits(self.pixels[chosen], self.labels[chosen], self.indices[chosen])

    def rates_hz(self, peak_rate_hz: float | NDArray[np.float64]) -> NDArray[np.float64]:
        return self.pixels.astype(np.float64) * (peak_rate_hz / 255)


def load_digits(path: Path, part: str) -> Digits:
    """All of `part`, which is "train" or "test", from prepared MNIST or a user's images."""
    arrays = prepared.load(path)
    images, labels = arrays[f"{part}_images"], arrays[f"{part}_labels"]
    return Digits(images.reshape(len(images), -1), labels.astype(np.int64), np.arange(len(labels)))


def read_canonical(files: Mapping[str, Path]) -> Arrays:
    return {key: idx.parse(content_of(files[f"{name}.gz"])) for key, name in _FILES.items()}


def read_copy(archive: Path) -> Arrays:
    members = members_of(archive)
    return {key: idx.parse(members[f"package/data/{name}"]) for key, name in _FILES.items()}
