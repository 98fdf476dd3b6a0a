"""The settings of the classification task."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from gatedloops.models.conductance.circuit import Rate
from gatedloops.schema import Count, NonNegative, Settings, Several


class Task(Settings):
    """`validation_images` of the `pool_images` are held out. White fires at the peak rate.

    If there are `variable_rates_hz`, each presentation draws its peak from them instead. The loss
    gains `ceiling_weight` times the squared excess of the E rate over `ceiling_hz`.
    """

    pool_images: Count
    validation_images: Count
    validation_encodings: Annotated[Count, Field(le=100)]
    peak_rate_hz: Rate
    variable_rates_hz: Several[Rate]
    ceiling_hz: Rate | None
    ceiling_weight: NonNegative

    @property
    def peaks_hz(self) -> list[float]:
        return self.variable_rates_hz or [self.peak_rate_hz]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.validation_images >= self.pool_images:
            raise ValueError("validation_images must be fewer than pool_images")
        return self
