"""Everything that decides one training run on the integration task, but for the seed."""

from typing import Annotated, Literal

from pydantic import Field

from gatedloops.models.architecture import Architecture
from gatedloops.schema import Count, NonNegative, Settings, Sweep
from gatedloops.tasks.protocol import IntegrationTask, Length
from gatedloops.training.optimiser import Optimiser

SequenceCount = Annotated[Count, Field(ge=2, le=20_000)]


class Protocol(Settings):
    """A run has converged once it stays within `margin` points of the leaky observer for
    `held_epochs`. The loss gains `weight_penalty` × mean(w²) for each of W and W_out.
    """

    task: IntegrationTask
    architecture: Architecture
    optimiser: Optimiser
    loss: Literal["squared_error", "cross_entropy"]
    weight_penalty: NonNegative
    centred_readout: bool
    training_sequences: SequenceCount
    test_sequences: SequenceCount
    test_lengths: Sweep[Length]
    margin: NonNegative
    held_epochs: Count
