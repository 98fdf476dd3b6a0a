"""The settings of the entorhinal-hippocampal loop."""

from typing import Self

from pydantic import model_validator

from gatedloops.models.architecture import STEP_MS, Activation, TimeConstant, Units
from gatedloops.schema import Count, NonNegative, Positive, Settings


class Areas(Settings):
    """Each area has `units`. `gate` bounds h where it multiplies.

    Initial weights have SD 1 / √fan-in, times `recurrent_gain` within EC and CA3, and times
    `loop_radius` for B. Those from the inputs and the start have their own SDs.
    """

    units: Units
    block: Count
    tau_ms: TimeConstant
    noise_sd: NonNegative
    recurrent_gain: NonNegative
    input_sd: Positive
    start_sd: Positive
    gate: Activation
    loop_radius: NonNegative

    def alpha(self, tau_ms: float | None = None) -> float:
        return STEP_MS / (tau_ms or self.tau_ms)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.units % self.block:
            raise ValueError(f"units must be a multiple of block, which is {self.block}")
        return self
