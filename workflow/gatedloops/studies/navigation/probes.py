"""The settings of the measurements on a trained entorhinal-hippocampal circuit."""

from typing import Annotated

from pydantic import Field

from gatedloops.models.architecture import TimeConstant
from gatedloops.schema import Count, NonNegative, Positive, Settings, Sweep

Paths = Annotated[Count, Field(ge=20, le=10_000)]


class Survey(Settings):
    """Rate maps and decoders come from `paths` like those of training."""

    paths: Paths
    bins: Annotated[Count, Field(ge=8, le=100)]


class Perturbation(Settings):
    """Noise of this SD is added to every input."""

    paths: Paths
    sd: Positive


class Replay(Settings):
    """`noise` is a multiple of EC's usual noise. A path is remote if it begins past `remote_m`."""

    starts: Paths
    repeats: Annotated[Count, Field(le=20)]
    steps: Annotated[Count, Field(ge=3, le=100)]
    taus_ms: Sweep[TimeConstant]
    noise: NonNegative
    remote_m: Positive
