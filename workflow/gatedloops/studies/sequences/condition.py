"""What decides one run on a benchmark data set, but for the seed."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from gatedloops.models.architecture import Coincidence, Reader
from gatedloops.schema import Count, NonNegative, Settings
from gatedloops.training.optimiser import Optimiser

Model = Literal["vanilla", "self_gated", "mean", "gru"]
Loss = Literal["squared_error", "cross_entropy"]


class Examples(Settings):
    """Each limit, if given, keeps the first so many of a shuffle that is the same for all seeds."""

    dataset: Literal["imdb", "imdb_half", "trec", "cifar10"]
    max_training: Count | None
    max_test: Count | None
    max_words: Annotated[Count, Field(le=5000)] | None = None


class SequenceCondition(Settings):
    """`vectors` is a user's word2vec file, with its digest."""

    examples: Examples
    model: Model
    architecture: Reader
    gate: Coincidence | None
    optimiser: Optimiser
    weight_penalty: NonNegative
    vectors: tuple[Path, str] | None = None
    loss: Loss = "cross_entropy"
