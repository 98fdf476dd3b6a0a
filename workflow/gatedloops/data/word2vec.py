"""Word vectors (Mikolov et al. 2013): NLTK's sample of them, or a user's file."""

import gzip
import io
import itertools
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np

from gatedloops.data import texts
from gatedloops.data.archives import UNREADABLE, members_of
from gatedloops.data.prepared import Arrays
from gatedloops.errors import InputError

_SAMPLE = "pruned.word2vec.txt"
_WIDEST = 10_000


def read_canonical(files: Mapping[str, Path]) -> Arrays:
    name = f"word2vec_sample/{_SAMPLE}"
    content = members_of(files["word2vec_sample.zip"], name)[name]
    return _collect(_entries(io.BytesIO(content), binary=False))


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
    except UNREADABLE as error:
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
    if len(header) != 2 or not all(map(str.isdecimal, header)) or not 0 < int(header[1]) <= _WIDEST:
        raise ValueError(f"its first line must give the words and their width, {_WIDEST:,} at most")
    count, width = map(int, header)
    number = 0
    for number, (place, name, values) in enumerate(
        (_records if binary else _lines)(file, width), 1
    ):
        if number > count:
            raise ValueError(f"{place} is past the {count:,} words that its first line gives")
        word = name.decode(errors="replace")
        if wanted is None or word.lower() in wanted:
            yield word, _vector(place, values, binary)
    if number < count:
        raise ValueError(f"it ends before word {number + 1} of {count}")


def _lines(file: IO[bytes], width: int) -> Iterator[tuple[str, bytes, bytes]]:
    """Each entry's place, word and values. All are checked, whichever words are wanted."""
    for number, line in enumerate(map(bytes.strip, file), 2):
        if not line:
            continue
        plain = line.count(b" ") == width and b"  " not in line  # far quicker than splitting
        if not plain and (fields := len(line.split())) != width + 1:
            raise ValueError(
                f"line {number} ({line[:30].decode(errors='replace')}…) has {fields} fields, "
                f"not a word without spaces and then {width} values"
            )
        word, values = line.split(maxsplit=1)
        yield f"line {number}", word, values


def _records(file: IO[bytes], width: int) -> Iterator[tuple[str, bytes, bytes]]:
    for number in itertools.count(1):
        word = b"".join(iter(lambda: file.read(1) or b" ", b" ")).strip()
        if len(values := file.read(4 * width)) < 4 * width:
            return
        yield f"word {number}", word, values


def _vector(place: str, values: bytes, binary: bool) -> np.ndarray:
    with suppress(ValueError):
        vector = np.frombuffer(values, "<f4") if binary else np.array(values.split(), "f4")
        if np.isfinite(vector).all():
            return vector
    raise ValueError(f"{place} has a value that is not a finite number")
