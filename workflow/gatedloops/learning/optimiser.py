"""The settings of supervised training."""

from typing import Annotated, Literal

from pydantic import Field

from gatedloops.schema import Count, Positive, Settings

Device = Literal["cpu", "cuda"]
Epochs = Annotated[Count, Field(le=100_000)]


class Optimiser(Settings):
    """Adam, after the joint norm of all gradients is limited to `clip_norm`."""

    epochs: Epochs
    batch_size: Annotated[Count, Field(le=100_000)]
    learning_rate: Positive
    clip_norm: Positive
