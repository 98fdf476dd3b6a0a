"""The settings of supervised training."""

from typing import Annotated, Literal

from pydantic import Field

from gatedloops.schema import Count, NonNegative, Positive, Settings

Device = Literal["cpu", "cuda"]
Epochs = Annotated[Count, Field(le=100_000)]
Updates = Annotated[Count, Field(le=1_000_000)]
BatchSize = Annotated[Count, Field(le=100_000)]


class Adam(Settings):
    """Adam, after the joint norm of all gradients is limited to `clip_norm`, if one is given."""

    batch_size: BatchSize
    learning_rate: Positive
    clip_norm: Positive | None
    weight_decay: NonNegative = 0


class Optimiser(Adam):
    epochs: Epochs
