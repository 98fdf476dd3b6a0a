"""A data set as named arrays in one file."""

import hashlib
import logging
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gatedloops.errors import InputError
from gatedloops.files import cache_folder, replacing

Arrays = dict[str, NDArray[Any]]

log = logging.getLogger(__name__)
_verified: set[tuple[Path, int]] = set()
"""Files and their times of last change. A process may load one many times."""


def digest_of(arrays: Arrays) -> str:
    digest = hashlib.sha256()
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype.str} {array.shape}".encode())
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def cached_copy(path: Path) -> Path:
    return cache_folder() / "data" / path.name


def save(arrays: Arrays, path: Path) -> None:
    with replacing(path) as temporary:
        np.savez(temporary, allow_pickle=False, **arrays)


def copy(source: Path, path: Path) -> None:
    with replacing(path) as temporary:
        shutil.copyfile(source, temporary)


def load(path: Path) -> Arrays:
    """A damaged file is restored from the cache, or else removed so that it is prepared again."""
    if arrays := intact(path):
        return arrays
    fault = "damaged" if path.exists() else "missing"
    if arrays := intact(cached_copy(path)):
        log.warning("%s was %s, and has been restored from the cache", path, fault)
        copy(cached_copy(path), path)
        return arrays
    path.unlink(missing_ok=True)
    raise InputError(f"{path} is {fault}. Run the same command again, which will prepare it anew.")


def intact(path: Path) -> Arrays | None:
    """The arrays, if they can be read and have the digest with which the file's name ends."""
    try:
        with path.open("rb") as file:
            version, arrays = (path, path.stat().st_ctime_ns), dict(np.load(file))
    except (MemoryError, PermissionError):
        raise
    except Exception:  # zipfile and NumPy raise many kinds, by where the damage is
        return None
    named = re.search("-([0-9a-f]{16})$", path.stem)
    if named and version not in _verified and not digest_of(arrays).startswith(named[1]):
        return None
    _verified.add(version)
    return arrays
