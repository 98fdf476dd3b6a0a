"""The constants of the conductance-based circuit. Units are ms, mV, nF and µS."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gatedloops.schema import MOST_INPUT_SPIKES, Count, NonNegative, Positive, Real, Settings, limit

MAX_STEPS = 100_000
LoopStrength = Annotated[NonNegative, Field(le=1000)]
Rate = Annotated[NonNegative, Field(le=1000)]


class CellType(Settings):
    count: Annotated[Count, Field(le=16_384)]
    capacitance_nf: Positive
    leak_us: Positive
    refractory_ms: Positive


class Circuit(Settings):
    """Input channels drive E cells, which drive I cells, which inhibit the E cells."""

    inputs: Annotated[Count, Field(le=16_384)]
    excitatory: CellType
    inhibitory: CellType
    rest_mv: Real
    reset_mv: Real
    threshold_mv: Real
    excitatory_reversal_mv: Real
    inhibitory_reversal_mv: Real
    tau_ampa_ms: Positive
    tau_gaba_ms: Positive
    dt_ms: Annotated[Positive, Field(le=1)]
    duration_ms: Positive
    input_mean_us: NonNegative
    input_sd_us: NonNegative
    input_sparsity: Annotated[NonNegative, Field(lt=1)]
    inhibition_ratio: NonNegative

    @property
    def steps(self) -> int:
        return int(self.duration_ms / self.dt_ms + 1e-6)

    @property
    def seconds(self) -> float:
        """The simulated time: whole steps only."""
        return self.steps * self.dt_ms / 1000

    @property
    def cell_steps(self) -> int:
        """The size of one presentation, to which its time and memory are proportional."""
        return self.steps * (self.excitatory.count + self.inhibitory.count)

    def refractory_steps(self, cells: CellType) -> int:
        return max(1, round(cells.refractory_ms / self.dt_ms))

    def limit_input(self, rate_hz: float, presentations: int = 1) -> None:
        """For the input spikes that are held at once, with every channel at this mean rate."""
        spikes = presentations * self.inputs * self.seconds * rate_hz
        limit(spikes, MOST_INPUT_SPIKES, "presentations × inputs × duration × input rate")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not 1 <= self.duration_ms / self.dt_ms <= MAX_STEPS:
            raise ValueError(f"duration_ms / dt_ms must give 1 to {MAX_STEPS:,} steps")
        limit(self.cell_steps, 200_000_000, "cells × steps")
        if max(self.reset_mv, self.rest_mv) >= self.threshold_mv:
            raise ValueError("reset_mv and rest_mv must be below threshold_mv")
        if min(self.tau_ampa_ms, self.tau_gaba_ms) < self.dt_ms:
            raise ValueError("tau_ampa_ms and tau_gaba_ms must be at least dt_ms")
        return self


class Readout(Settings):
    """Leaky output units, and how gradients pass back from them through the cells.

    A class's `score` is its unit's mean voltage, or its number of spikes.
    """

    outputs: Annotated[Count, Field(le=1000)]
    tau_ms: Positive
    weight_mean: NonNegative
    weight_sd: NonNegative
    gradient_damping: Annotated[Real, Field(ge=1)]
    score: Literal["voltage", "spikes"] = "voltage"
