"""TREC's questions in six coarse classes (Li and Roth 2002). The training ones come first."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from gatedloops.data import texts
from gatedloops.data.prepared import Arrays

CLASSES = ("ABBR", "DESC", "ENTY", "HUM", "LOC", "NUM")


def read_canonical(files: Mapping[str, Path]) -> Arrays:
    return _read(files["train_5500.label"], files["TREC_10.label"])


def read_copy(folder: Path) -> Arrays:
    return _read(folder / "train.txt", folder / "test.txt")


def _read(*paths: Path) -> Arrays:
    training, test = (path.read_text("latin-1").rstrip("\n").split("\n") for path in paths)
    pairs = (line.split(" ", 1) for line in training + test)
    questions = ((texts.words_of(text), CLASSES.index(kind.split(":")[0])) for kind, text in pairs)
    return {**texts.as_arrays(questions), "training_count": np.array([len(training)], np.int64)}
