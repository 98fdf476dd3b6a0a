"""The settings of the tasks."""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from gatedloops import user_code
from gatedloops.models.architecture import STEP_MS
from gatedloops.schema import Count, NonNegative, Positive, Real, Settings, Sweep

TaskName = Literal["go_nogo", "dm_fixed", "dm_rt", "multisensory", "mante"]
Duration = Annotated[NonNegative, Field(le=20_000)]
Length = Annotated[Count, Field(ge=2, le=5000)]

Chance = Annotated[NonNegative, Field(le=1)]

Steps = Annotated[Positive, Field(le=2000, multiple_of=STEP_MS)]

TRIALS_ENVIRONMENT = "gatedloops/Trials-v0"
"""It takes any task as its argument `task`."""

ENVIRONMENTS: dict[TaskName, str] = {
    "go_nogo": "gatedloops/GoNoGo-v0",
    "dm_fixed": "gatedloops/DMFixed-v0",
    "dm_rt": "gatedloops/DMRT-v0",
    "multisensory": "gatedloops/Multisensory-v0",
    "mante": "gatedloops/Mante-v0",
}


class CognitiveTask(Settings):
    """A trial's periods, in order. A stimulus's two channels differ by one of the `strengths`.

    Only the cued task shows anything in the target period. `reversed` swaps the rule. `kind` may
    also be a user's `<file>.py:<function>`, and `digest` is then filled in to pin that code.
    """

    kind: str
    fixation_ms: Duration
    stimulus_ms: Annotated[Duration, Field(gt=0)]
    delay_ms: Duration
    target_ms: Duration = 0
    response_ms: Annotated[Duration, Field(gt=0)]
    strengths: Sweep[Positive]
    noise_sd: NonNegative
    reversed: bool = False
    digest: str = ""

    def period(self, name: Literal["fixation", "stimulus", "delay", "target", "response"]) -> slice:
        lengths = self.fixation_ms, self.stimulus_ms, self.delay_ms, self.target_ms
        return _periods(_PERIODS, *lengths, self.response_ms)[name]

    @property
    def steps(self) -> int:
        return self.period("response").stop

    @property
    def answer(self) -> slice:
        """The reaction-time task wants its answer from stimulus onset."""
        return slice(
            self.period("stimulus" if self.kind == "dm_rt" else "response").start, self.steps
        )

    @model_validator(mode="before")
    @classmethod
    def _pin(cls, values: Any) -> Any:
        return user_code.with_pin(values, "kind", "digest")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not user_code.is_users(self.kind) and self.kind not in _KINDS:
            raise ValueError(f"kind must be <file>.py:<function>, or one of {', '.join(_KINDS)}")
        if self.kind == "cued" and not self.target_ms:
            raise ValueError("the cued task needs a target_ms above 0")
        for period in _PERIODS:
            if getattr(self, f"{period}_ms") % STEP_MS:
                raise ValueError(f"{period}_ms must be a multiple of the {STEP_MS} ms step")
        return self


_KINDS = (*get_args(TaskName), "cued")
_PERIODS = ("fixation", "stimulus", "delay", "target", "response")


class Payoff(Settings):
    """The chances that a correct and a wrong choice earn 1, and what mistakes cost.

    An `early` choice is "ignored" after its penalty, "fails" a trial that goes on and is paid as
    usual, or "aborts" it. A trial that runs out when a choice was due is an error and a miss.
    """

    correct: Chance = 1
    wrong: Chance = 0
    early_penalty: NonNegative = 0.1
    error_penalty: NonNegative = 0
    miss_penalty: NonNegative = 0
    early: Literal["ignored", "fails", "aborts"] = "ignored"


class SelectionTask(Settings):
    """The squares come first and the cue second in a retro-cue trial, and the reverse in a pro-cue
    trial. `two_squares` is the chance that the other square is shown too. `tuning` is the
    concentration of the colour channels' von Mises curves."""

    fixation_ms: Steps
    shown_ms: Steps
    delay_ms: Steps
    response_ms: Steps
    two_squares: Chance
    tuning: Positive
    noise_sd: NonNegative

    def period(self, name: str) -> slice:
        shown, delay = self.shown_ms, self.delay_ms
        names = ("fixation", "first", "first delay", "second", "second delay", "response")
        return _periods(names, self.fixation_ms, shown, delay, shown, delay, self.response_ms)[name]

    @property
    def steps(self) -> int:
        return self.period("response").stop


class Navigation(Settings):
    """`radius_m` is half a square's side. Paths start within `start_share` of it. `speed` is in
    m/s, with an SD of `speed_spread` times that, and `turn_sd` is in rad/s."""

    shape: Literal["circle", "square"]
    radius_m: Annotated[Real, Field(ge=0.5, le=100)]
    start_share: Annotated[Positive, Field(le=1)]
    steps: Annotated[Count, Field(ge=2, le=1000)]
    speed: Annotated[Positive, Field(le=10)]
    speed_spread: Annotated[NonNegative, Field(le=0.25)]
    turn_sd: NonNegative
    places: Annotated[Count, Field(ge=4, le=4096)]
    field_sd_m: Positive


@lru_cache
def _periods(names: tuple[str, ...], *lengths_ms: float) -> dict[str, slice]:
    ends = accumulate((int(length) // STEP_MS for length in lengths_ms), initial=0)
    return {name: slice(*bounds) for name, bounds in zip(names, pairwise(ends), strict=True)}


class IntegrationTask(Settings):
    """At length T, the noise's variance or SD (as `noise_is` says) is T / `noise_divisor`."""

    length: Length
    largest_mean: Positive
    noise_divisor: Positive
    noise_is: Literal["variance", "sd"]
    go: NonNegative
