"""What decides one training run of the entorhinal-hippocampal circuit, but for the seed."""

from typing import Annotated, Literal

from pydantic import Field

from gatedloops.models.hippocampus.areas import Areas
from gatedloops.schema import Count, NonNegative, Settings
from gatedloops.tasks.protocol import Navigation
from gatedloops.training.optimiser import Adam, Updates


class NavigationCondition(Settings):
    """`weight_penalty` multiplies the summed squares of EC's and CA3's recurrent weights, and
    `rate_penalty` the mean square of the four areas' rates."""

    task: Navigation
    coupling: Literal["additive", "multiplicative"]
    areas: Areas
    optimiser: Adam
    weight_penalty: NonNegative
    rate_penalty: NonNegative = 0
    updates: Updates
    test_paths: Annotated[Count, Field(le=10_000)]
