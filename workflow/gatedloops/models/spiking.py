"""The settings of Zhang et al.'s spiking networks. A time step is 1 ms."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from gatedloops.schema import Count, NonNegative, Positive, Real, Settings, Whole

Milliseconds = Annotated[Real, Field(ge=1)]
Size = Annotated[Count, Field(le=2000)]


class LifCell(Settings):
    """Rest and reset are 0. A spike's derivative is 1 / (1 + `surrogate_slope` |V - θ|)²."""

    membrane_ms: Milliseconds = 20
    synapse_ms: Milliseconds = 10
    threshold: Positive = 0.5
    surrogate_slope: Positive = 1


class Stdp(Settings):
    """ΔW = `potentiation` v_pre z_postᵀ - `depression` z_pre v_postᵀ, on every step.

    A spike adds its increment to a trace v. W_in learns, and W too if `recurrent`.
    """

    potentiation: NonNegative
    depression: NonNegative
    trace_ms: Milliseconds
    pre_increment: Positive
    post_increment: Positive
    recurrent: bool
    bounds: tuple[Real, Real] | None

    @property
    def trace_decay(self) -> float:
        return math.exp(-1 / self.trace_ms)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.bounds and self.bounds[0] >= self.bounds[1]:
            raise ValueError("bounds must be the lowest weight and then the highest")
        return self


class Population(Settings):
    rest_mv: Real
    reset_mv: Real
    threshold_mv: Real
    refractory_ms: Annotated[Whole, Field(ge=0, le=1000)]


class Competition(Settings):
    """Excitatory cells that compete through inhibitory ones, which all receive and send alike.

    Each threshold crossing raises that cell's threshold by `adaptation_mv`. While learning, the
    weights onto a cell are scaled to sum to `weight_sum` after each sample.
    """

    excitatory: Population
    inhibitory: Population
    inhibitory_share: Annotated[NonNegative, Field(le=1)]
    membrane_ms: Milliseconds
    excitation_mv: NonNegative
    inhibition_mv: NonNegative
    adaptation_mv: NonNegative
    adaptation_ms: Milliseconds
    largest_initial_weight: Positive
    weight_sum: Positive
