"""A user's files in the data folder. Each is used or refused, and none is changed."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from gatedloops.data.archives import UNREADABLE, content_of
from gatedloops.data.catalogue import CanonicalFile, Dataset
from gatedloops.data.sources import allowed_sources, sha256_of
from gatedloops.errors import InputError

DigestOf = Callable[[Mapping[str, Path]], str]

_FOR_OWN_DATA = {
    "mnist": " To classify your own images, name their new folder in the setting ping.images.",
    "word2vec": " To use your own vectors, name their file in the setting sequences.vectors.",
}


def verified_files(
    name: str, dataset: Dataset, folder: Path, prepared_digest: DigestOf
) -> dict[str, Path]:
    """By canonical name. A data set's only archive may be in any form that gives its digest."""
    files = {}
    for file, path in _candidates(dataset, folder):
        with suppress(KeyError, *UNREADABLE):
            if _has_checksum(path, dataset.files[file]) or (
                len(dataset.files) == 1 and prepared_digest({file: path}) == dataset.digest
            ):
                files[file] = path
        if files.get(file) != path:
            raise InputError(
                f"{path}: wrong checksum for {name}, so it is damaged, incomplete or other data. "
                f"Replace it, or move it out of {folder}.{_FOR_OWN_DATA.get(name, '')}"
            )
    return files


def state_of(dataset: Dataset, folder: Path) -> str:
    """Changes whenever the folder's files for this data set need checking again."""
    return version_of(*(path for _, path in _candidates(dataset, folder)))


def version_of(*paths: Path) -> str:
    """Of files and folders, without reading them. No program can set back a time of last change."""
    digest = hashlib.sha256()
    for path in paths:
        inside = (f"{top}/{name}" for top, _, names in os.walk(path) for name in names)
        for file in [str(path), *sorted(inside)]:
            digest.update(os.fsencode(file))
            with suppress(OSError):
                status = os.stat(file)  # noqa: PTH116  (several times quicker over 100,000 files)
                digest.update(f" {status.st_size} {status.st_ctime_ns}".encode())
    return digest.hexdigest()[:16]


def _candidates(dataset: Dataset, folder: Path) -> Iterator[tuple[str, Path]]:
    if "folder" not in allowed_sources() or not (folder := folder.expanduser()).is_dir():
        return
    for path in sorted(folder.iterdir()):
        for file, known in dataset.files.items():
            if _plain(path.name) == _plain(file) or path.name == known.unpacked_folder:
                # Windows unpacks a file or folder into another folder of the same name.
                yield file, path / path.name if (path / path.name).exists() else path


def _plain(name: str) -> str:
    """Without what browsers and unpacking programs change."""
    return re.sub(r"(\.gz|\.txt)+$|(?<=.)\W", "", name.lower())


def _has_checksum(path: Path, known: CanonicalFile) -> bool:
    if not path.is_file():
        return False
    if sha256_of(path) == known.sha256:
        return True
    unpacked = known.unpacked_sha256
    return bool(unpacked) and hashlib.sha256(content_of(path)).hexdigest() == unpacked
