"""Labelled texts as arrays of words."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gatedloops.data.prepared import Arrays

_WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)?|[0-9]+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.replace("<br />", " "))


def as_arrays(texts: Iterable[tuple[list[str], int]]) -> Arrays:
    """Text k is the entries `tokens[starts[k]:starts[k + 1]]` of `words`."""
    numbers: dict[str, int] = {}
    tokens, starts, labels = [], [0], []
    for words, label in texts:
        tokens += [numbers.setdefault(word, len(numbers)) for word in words]
        starts.append(len(tokens))
        labels.append(label)
    return {
        "words": pack_words(numbers),
        "tokens": np.array(tokens, np.int32),
        "starts": np.array(starts, np.int64),
        "labels": np.array(labels, np.int64),
    }


def pack_words(words: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer(" ".join(words).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split(" ")
