"""A data set as named arrays in one file."""

import hashlib
import tarfile
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gatedloops.errors import InputError
from gatedloops.files import replacing

Arrays = dict[str, NDArray[Any]]


def digest_of(arrays: Arrays) -> str:
    digest = hashlib.sha256()
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype.str} {array.shape}".encode())
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def members_of(archive: Path) -> dict[str, bytes]:
    """The files of a tar archive. They are read into memory, so none can be unpacked anywhere."""
    with tarfile.open(archive) as package:
        files = (
            (member.name, package.extractfile(member)) for member in package if member.isfile()
        )
        return {name: file.read() for name, file in files if file}


def save(arrays: Arrays, path: Path) -> None:
    with replacing(path) as temporary:
        np.savez(temporary, allow_pickle=False, **arrays)


def load(path: Path) -> Arrays:
    try:
        with path.open("rb") as file:
            return dict(np.load(file))
    except (zipfile.BadZipFile, ValueError, EOFError) as error:
        raise InputError(f"{path} is damaged ({error}). Delete it and run again.") from error
