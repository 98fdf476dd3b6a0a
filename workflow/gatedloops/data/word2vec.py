"""Word vectors (Mikolov et al. 2013): NLTK's sample of them, or a user's file."""

import gzip
import zipfile
from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import IO

import numpy as np

from gatedloops.data import texts
from gatedloops.data.prepared import Arrays
from gatedloops.errors import InputError

_SAMPLE = "pruned.word2vec.txt"
_WIDEST = 10_000


def read_canonical(files: Mapping[str, Path]) -> Arrays:
    with zipfile.ZipFile(files["word2vec_sample.zip"]) as archive:
        return _collect(_entries(archive.open(f"word2vec_sample/{_SAMPLE}"), binary=False))


def read_copy(folder: Path) -> Arrays:
    return read_file(folder / _SAMPLE)


def read_file(path: Path, wanted: Container[str] | None = None) -> Arrays:
    """In word2vec's text format, or its binary one if named .bin, with or without .gz.

    Keeps the words whose lower case is `wanted`.
    """
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            entries = _entries(file, binary=".bin" in map(str.lower, path.suffixes), wanted=wanted)  # type: ignore[arg-type]
            return _collect(entries)
    except (ValueError, EOFError, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is not a usable word2vec file: {error}") from error


def _collect(entries: Iterator[tuple[str, np.ndarray]]) -> Arrays:
    if not (pairs := list(entries)):
        raise ValueError("it has none of the words that are needed")
    words, vectors = zip(*pairs, strict=True)
    return {"words": texts.pack_words(words), "vectors": np.stack(vectors)}


def _entries(
    file: IO[bytes], binary: bool, wanted: Container[str] | None = None
) -> Iterator[tuple[str, np.ndarray]]:
    header = file.readline(100).decode("utf-8-sig", "replace").split()
    if len(header) != 2 or not all(map(str.isdecimal, header)) or int(header[1]) > _WIDEST:
        raise ValueError(f"its first line must give the words and their width, {_WIDEST:,} at most")
    count, width = map(int, header)
    for number in range(1, count + 1):
        if binary:
            name, rest = b"".join(iter(lambda: file.read(1) or b" ", b" ")), file.read(4 * width)
        else:
            name, rest, *_ = *file.readline().split(maxsplit=1), b"", b""
        word = name.strip().decode(errors="replace")
        whole = len(rest) == 4 * width if binary else bool(rest)
        if whole and wanted is not None and word.lower() not in wanted:
            continue
        vector = np.frombuffer(rest * whole, "<f4") if binary else np.array(rest.split(), "f4")
        if len(vector) != width or not np.isfinite(vector).all():
            raise ValueError(f"word {number} of {count} does not have {width} finite values")
        yield word, vector
