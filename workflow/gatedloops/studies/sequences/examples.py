"""A data set's training and test examples."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from gatedloops.data import prepared, texts, word2vec
from gatedloops.files import require_unchanged
from gatedloops.models.self_gated.sequences import Sequences
from gatedloops.randomness import stream
from gatedloops.store.workspace import Workspace
from gatedloops.studies.sequences.condition import SequenceCondition

_HELD_OUT = 0.2


class Corpus(NamedTuple):
    """`training` and `test` number the examples. Images have values from 0 to 255."""

    inputs: Sequences | Tensor
    labels: NDArray[np.int64]
    training: NDArray[np.int64]
    test: NDArray[np.int64]

    def batch(self, chosen: NDArray[np.int64], device: torch.device) -> Sequences | Tensor:
        if isinstance(self.inputs, Tensor):
            return self.inputs[chosen].to(device)
        taken = self.inputs.take(chosen)
        return taken._replace(vectors=taken.vectors.to(device))


def load_corpus(run: Workspace, condition: SequenceCondition) -> Corpus:
    """IMDb has a fifth held out, as in the paper. The others keep their own test sets."""
    wanted = condition.examples
    arrays = prepared.load(run.datasets[wanted.dataset])
    inputs: Sequences | Tensor
    if wanted.dataset == "cifar10":
        images, labels = (
            np.concatenate([arrays[f"train_{key}"], arrays[f"test_{key}"]])
            for key in ("images", "labels")
        )
        inputs, boundary = torch.from_numpy(images), [len(arrays["train_labels"])]
    else:
        words = texts.unpack_words(arrays["words"])
        vectors = _vectors(run.datasets.get("word2vec"), condition.vectors, words)
        inputs = embed(arrays, vectors, wanted.max_words)
        labels, boundary = arrays["labels"], list(arrays.get("training_count", []))
    order = stream(0, "examples").permutation(len(labels))
    trains = order < boundary[0] if boundary else np.arange(len(order)) >= _HELD_OUT * len(order)
    training, test = order[trains][: wanted.max_training], order[~trains][: wanted.max_test]
    return Corpus(inputs, labels.astype(np.int64), training, test)


def _vectors(
    sample: Path | None, own: tuple[Path, str] | None, words: list[str]
) -> prepared.Arrays:
    if own is None:
        assert sample is not None
        return prepared.load(sample)
    require_unchanged(*own)
    return word2vec.read_file(own[0], {word.lower() for word in words})


def embed(corpus: prepared.Arrays, vectors: prepared.Arrays, max_words: int | None) -> Sequences:
    """A word takes its own vector at length 1, or else that of the same word in another case.

    Words with none are dropped, and then each text is cut to its first `max_words`.
    """
    known = texts.unpack_words(vectors["words"])
    exact = {word: row for row, word in enumerate(known)}
    folded = {word.lower(): row for word, row in reversed(exact.items())} | exact
    words = texts.unpack_words(corpus["words"])
    rows = np.array([exact.get(w, folded.get(w.lower(), -1)) for w in words])[corpus["tokens"]]
    starts = np.append(0, np.cumsum(rows >= 0))[corpus["starts"]]
    rows, lengths = rows[rows >= 0], np.diff(starts)
    if max_words:
        rows = rows[np.arange(len(rows)) - np.repeat(starts[:-1], lengths) < max_words]
        starts = np.append(0, np.minimum(lengths, max_words).cumsum())
    return Sequences(
        torch.nn.functional.normalize(torch.from_numpy(vectors["vectors"])), rows, starts
    )
