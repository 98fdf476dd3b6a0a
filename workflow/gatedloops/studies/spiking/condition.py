"""What decides one run of a spiking network, besides its learning rule and seed."""

from typing import Annotated, Literal

from pydantic import Field

from gatedloops.models.architecture import Coincidence
from gatedloops.models.spiking import Competition, LifCell, Size
from gatedloops.schema import Count, Positive, Settings

Task = Literal["line", "mnist"]


class Stimuli(Settings):
    """A white pixel fires on each step with `peak_probability`."""

    training_images: Annotated[Count, Field(le=60_000)]
    test_images: Annotated[Count, Field(le=10_000)]
    steps: Annotated[Count, Field(le=1000)]
    peak_probability: Annotated[Positive, Field(le=1)]


class SpikingCondition(Settings):
    task: Task
    stimuli: Stimuli
    size: Size
    coupling: Coincidence | None
    recurrent: bool
    cells: LifCell | Competition
