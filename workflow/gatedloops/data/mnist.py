"""MNIST (LeCun and Cortes) from its IDX files."""

import gzip
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.data import prepared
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
    """All of `part`, which is "train" or "test", from prepared MNIST."""
    arrays = prepared.load(path)
    images, labels = arrays[f"{part}_images"], arrays[f"{part}_labels"]
    return Digits(images.reshape(len(images), -1), labels.astype(np.int64), np.arange(len(labels)))


def read_canonical(files: Mapping[str, Path]) -> Arrays:
    def content(name: str) -> bytes:
        path = files[f"{name}.gz"]
        return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()

    return _read(content)


def read_copy(archive: Path) -> Arrays:
    members = prepared.members_of(archive)
    return _read(lambda name: members[f"package/data/{name}"])


def _read(content: Callable[[str], bytes]) -> Arrays:
    return {key: _parse_idx(content(name)) for key, name in _FILES.items()}


def _parse_idx(content: bytes) -> NDArray[Any]:
    dimensions = content[3]
    shape = np.frombuffer(content, ">u4", dimensions, offset=4)
    return np.frombuffer(content, np.uint8, offset=4 + 4 * dimensions).reshape(shape)
