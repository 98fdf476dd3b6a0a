"""Reading packed files into memory, so that none can be unpacked anywhere."""

import gzip
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

LARGEST_BYTES = 2 * 10**9
UNREADABLE = (OSError, ValueError, EOFError, tarfile.TarError, zipfile.BadZipFile, zlib.error)
"""What a damaged or foreign file raises."""


def limit_size(size: int) -> None:
    if size > LARGEST_BYTES:
        raise ValueError(f"it holds more than {LARGEST_BYTES // 10**9} GB")


def content_of(path: Path) -> bytes:
    """Of a file, which may be compressed with gzip."""
    limit_size(path.stat().st_size)
    with path.open("rb") as file:
        if not file.peek(2).startswith(b"\x1f\x8b"):
            return file.read()
        with gzip.open(file) as unpacked:
            limit_size(len(content := unpacked.read(LARGEST_BYTES + 1)))
        return content


def members_of(archive: Path, pattern: str = ".*") -> dict[str, bytes]:
    """The files whose names match, of a tar or zip archive or the folder that unpacking it left."""
    members, total = {}, 0
    for name, size, read in _members(archive):
        if re.fullmatch(pattern, name):
            limit_size(total := total + size)
            members[name] = read()
    return members


def _members(archive: Path) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    if archive.is_dir():
        for path in filter(Path.is_file, archive.rglob("*")):
            yield path.relative_to(archive.parent).as_posix(), path.stat().st_size, path.read_bytes
    elif archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                yield entry.filename, entry.file_size, partial(zipped.read, entry)
    else:
        with tarfile.open(archive) as package:
            for member in package:
                if member.isfile() and (file := package.extractfile(member)):
                    yield member.name, member.size, file.read
