"""The settings of the classification task."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from gatedloops.models.circuit import Rate
from gatedloops.schema import Count, Settings

CLASSES = 10


class Task(Settings):
    """`validation_images` of the `pool_images` are held out. White fires at the peak rate."""

    pool_images: Annotated[Count, Field(le=60_000)]
    validation_images: Count
    validation_encodings: Annotated[Count, Field(le=100)]
    peak_rate_hz: Rate

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not CLASSES <= self.validation_images <= self.pool_images - CLASSES:
            raise ValueError(
                f"validation_images must be at least {CLASSES}, and leave as many of pool_images"
            )
        return self
