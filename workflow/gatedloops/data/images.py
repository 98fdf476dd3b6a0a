"""A user's labelled images, from an .npz file or a folder of IDX files. See docs/data.md."""

import re
import zipfile
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gatedloops.data import idx
from gatedloops.data.archives import UNREADABLE, content_of, limit_size
from gatedloops.data.catalogue import OwnImages
from gatedloops.data.folder import version_of
from gatedloops.data.prepared import Arrays, digest_of
from gatedloops.errors import InputError

_PARTS = {"train": "train(ing)?", "validation": "val(id(ation)?)?", "test": "test(ing)?|t10k"}
_KINDS = {"labels": "labels?|targets?|y", "images": "images?|imgs|data|x"}
_NOT_DATA = "names?|mapping"
_TEST_SHARE = 0.2
_MOST_PIXELS, _MOST_CLASSES = 16_384, 1000


def describe(path: Path) -> OwnImages:
    return _describe(path, version_of(path))


@lru_cache
def _describe(path: Path, version: str) -> OwnImages:
    """Settings are validated many times while planning."""
    arrays = read(path)
    return OwnImages(
        path=path,
        digest=digest_of(arrays),
        pixels=arrays["train_images"].shape[1],
        classes=int(arrays["train_labels"].max()) + 1,
        training=len(arrays["train_labels"]),
        test=len(arrays["test_labels"]),
    )


def as_described(images: OwnImages) -> Arrays:
    if digest_of(arrays := read(images.path)) != images.digest:
        raise InputError(f"{images.path} changed after this job was planned; run the command again")
    return arrays


def read(path: Path) -> Arrays:
    """Laid out as prepared MNIST is: pixels from 0 to 255, and classes numbered from 0."""
    try:
        parts = _parts(_in_folder(path) if path.is_dir() else _in_archive(path))
        images, labels = zip(*parts.values(), strict=True)
        if len(shapes := {part.shape[1:] for part in images}) > 1:
            raise ValueError(f"its images differ in shape: {' and '.join(map(str, shapes))}")
        classes, numbers = np.unique(np.concatenate(labels), return_inverse=True)
        if not 2 <= len(classes) <= _MOST_CLASSES:
            raise ValueError(f"it needs 2 to {_MOST_CLASSES:,} classes, and has {len(classes):,}")
        test = np.repeat([part == "test" for part in parts], [len(part) for part in labels])
        test = test if "test" in parts else _held_out(numbers)
        if len(unseen := np.setdiff1d(numbers[test], numbers[~test])):
            raise ValueError(f"class {classes[unseen[0]]} has test images but no training images")
        if test.sum() < 2 or (~test).sum() < 2 * len(classes):
            raise ValueError("it needs 2 test images, and twice as many others as it has classes")
        pixels = _pixels(images)
    except UNREADABLE as error:
        raise InputError(f"{path} cannot be used: {error}") from error
    return {
        "train_images": pixels[~test],
        "train_labels": numbers[~test].astype(np.int64),
        "test_images": pixels[test],
        "test_labels": numbers[test].astype(np.int64),
    }


def _in_archive(path: Path) -> dict[str, NDArray[Any]]:
    if not zipfile.is_zipfile(path):
        raise ValueError("it is neither a whole .npz file nor a folder of IDX files")
    with np.load(path) as archive:
        limit_size(sum(entry.file_size for entry in archive.zip.infolist()))
        return {name: np.asarray(archive[name]) for name in _named(archive.files)}


def _in_folder(folder: Path) -> dict[str, NDArray[Any]]:
    names = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
    arrays = {}
    for name in _named(names, r".*(idx\d?|ubyte)(\.gz)?"):
        try:
            arrays[name] = idx.parse(content_of(folder / name))
        except UNREADABLE as error:
            raise ValueError(f"{name}: {error}") from error
    return arrays


def _named(names: list[str], pattern: str = ".*") -> list[str]:
    if found := [name for name in names if re.fullmatch(pattern, name.lower()) and _role(name)]:
        return found
    raise ValueError(
        "it needs arrays or IDX files named for images and labels, and has "
        + (", ".join(names[:10]) or "nothing")
    )


def _role(name: str) -> tuple[str, str] | None:
    """The part and the kind that a name such as `x_train` or `t10k-labels-idx1-ubyte` gives."""
    words = re.findall("t10k|[a-z]+", re.sub("(?<=[a-zXY])(?=[A-Z][a-z]|[XY]$)", " ", name).lower())

    def first(patterns: dict[str, str]) -> str | None:
        matches = (k for k, p in patterns.items() if any(re.fullmatch(p, word) for word in words))
        return next(matches, None)

    kind = first({"": _NOT_DATA} | _KINDS)
    return (first(_PARTS) or "train", kind) if kind else None


def _parts(arrays: dict[str, NDArray[Any]]) -> dict[str, tuple[NDArray[Any], NDArray[Any]]]:
    """Images and labels. A file may be there both with and without its compression."""
    names: dict[Any, str] = {}
    for name, array in arrays.items():
        other = names.setdefault(_role(name), name)
        if other != name and not np.array_equal(arrays[other], array):
            raise ValueError(f"{other} and {name} differ; keep only one of them")
    parts = {}
    for part in _PARTS:
        images, labels = (names.get((part, kind)) for kind in ("images", "labels"))
        if images and labels:
            parts[part] = arrays[images], _labels(labels, arrays[labels])
            if (shape := arrays[images].shape)[:1] != (count := len(parts[part][1]),) or not count:
                raise ValueError(f"{images} is shaped {shape}, but {labels} has {count:,} labels")
        elif images or labels:
            raise ValueError(f"{images or labels} has no {'labels' if images else 'images'}")
    if "train" not in parts:
        raise ValueError("it has no training images")
    return parts


def _labels(name: str, labels: NDArray[Any]) -> NDArray[Any]:
    if labels.ndim == 2 and 1 in labels.shape:
        labels = labels.ravel()
    elif labels.ndim == 2 and np.isin(labels, [0, 1]).all() and (labels.sum(1) == 1).all():
        labels = labels.argmax(1)
    fractional = (
        labels.dtype.kind == "f" and not (np.isfinite(labels) & (labels == labels.round())).all()
    )
    if labels.ndim != 1 or fractional:
        raise ValueError(f"{name} must give each image one whole number, name or one-hot row")
    return labels


def _held_out(labels: NDArray[np.intp]) -> NDArray[np.bool_]:
    """A share of each class, the same for every seed."""
    rng, test = np.random.default_rng(0), np.zeros(len(labels), bool)
    for label in np.unique(labels):
        members = rng.permutation(np.flatnonzero(labels == label))
        test[members[: round(_TEST_SHARE * len(members))]] = True
    return test


def _pixels(parts: Iterable[NDArray[Any]]) -> NDArray[np.uint8]:
    """Shaped (image, pixel). The largest value becomes white."""
    rows = [part.reshape(len(part), -1) for part in parts]
    if not 1 <= (width := rows[0].shape[1]) <= _MOST_PIXELS:
        raise ValueError(f"an image has {width:,} values, and may have 1 to {_MOST_PIXELS:,}")
    if any(part.dtype.kind not in "buif" for part in rows):
        raise ValueError("its pixels are not numbers")
    ends = np.array([[part.min(), part.max()] for part in rows], float)
    if not 0 <= ends.min() < ends.max() < np.inf:
        raise ValueError(
            f"its pixels run from {ends.min():g} to {ends.max():g}; they set rates of firing, "
            "so they must be finite, not negative and not all alike"
        )
    blocks = (part[k : k + 1000] for part in rows for k in range(0, len(part), 1000))
    return np.vstack([np.rint(block * (255 / ends.max())).astype(np.uint8) for block in blocks])
