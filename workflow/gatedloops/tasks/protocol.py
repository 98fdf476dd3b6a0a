"""The settings of the cognitive and integration tasks."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gatedloops.schema import Count, NonNegative, Positive, Settings, Sweep

TaskName = Literal["go_nogo", "dm_fixed", "dm_rt", "multisensory", "mante"]
Duration = Annotated[NonNegative, Field(le=20_000)]
Length = Annotated[Count, Field(ge=2, le=5000)]

STEP_MS = 20


class CognitiveTask(Settings):
    """A trial's periods, in order. A stimulus's two channels differ by one of the `strengths`."""

    kind: TaskName
    fixation_ms: Duration
    stimulus_ms: Annotated[Duration, Field(gt=0)]
    delay_ms: Duration
    response_ms: Annotated[Duration, Field(gt=0)]
    strengths: Sweep[Positive]
    noise_sd: NonNegative

    def period(self, name: Literal["fixation", "stimulus", "delay", "response"]) -> slice:
        lengths = {p: int(getattr(self, f"{p}_ms")) // STEP_MS for p in _PERIODS}
        start = sum(lengths[p] for p in _PERIODS[: _PERIODS.index(name)])
        return slice(start, start + lengths[name])

    @property
    def steps(self) -> int:
        return self.period("response").stop

    @model_validator(mode="after")
    def _check(self) -> Self:
        for period in _PERIODS:
            if getattr(self, f"{period}_ms") % STEP_MS:
                raise ValueError(f"{period}_ms must be a multiple of the {STEP_MS} ms step")
        return self


_PERIODS = ("fixation", "stimulus", "delay", "response")


class IntegrationTask(Settings):
    """At length T, the noise's variance or SD (as `noise_is` says) is T / `noise_divisor`."""

    length: Length
    largest_mean: Positive
    noise_divisor: Positive
    noise_is: Literal["variance", "sd"]
    go: NonNegative
