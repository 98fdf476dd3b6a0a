"""The settings of the measurements on a trained three-area circuit."""

from typing import Annotated

from pydantic import Field

from gatedloops.schema import Count, NonNegative, Positive, Settings, Sweep

WINDOW_STEPS = 10
"""Either side of the onset of a cue or a stimulus."""

Trials = Annotated[Count, Field(ge=64, le=5000)]


class Decoding(Settings):
    trials: Trials
    folds: Annotated[Count, Field(ge=2, le=20)]
    repeats: Annotated[Count, Field(le=1000)]


class Geometry(Settings):
    """Each of `gains` scales the pulvinar's output. `components` span an area's subspace.

    Planes are fitted to the `tuned_share` of PFC's units that most prefer one cue or the other.
    """

    trials: Trials
    components: Annotated[Count, Field(ge=2, le=8)]
    tuned_share: Annotated[Positive, Field(le=1)]
    gains: Sweep[NonNegative]
