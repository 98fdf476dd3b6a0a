"""The settings of learning from reward."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from gatedloops.schema import Count, NonNegative, Positive, Real, Settings, Several
from gatedloops.training.optimiser import Adam, Updates

MOST_STEPS, MOST_VALUES = 100_000, 200_000_000
"""Of one episode, and of all the observations or rates of a batch."""


class Objective(Settings):
    """A `trace_decay` of 0 gives the one-step advantage, and 1 the whole discounted return's."""

    discount: Annotated[NonNegative, Field(le=1)]
    trace_decay: Annotated[NonNegative, Field(le=1)]
    critic_weight: NonNegative
    entropy_weight: NonNegative


class Environment(Settings):
    """`arguments` go to `gymnasium.make`. The network sees observations times `input_scale`, and
    learns from rewards times `reward_scale`. `max_steps` limits an environment with no limit."""

    id: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    input_scale: Annotated[Several[Positive], Field(min_length=1)] = [1]  # noqa: RUF012
    reward_scale: Positive = 1
    max_steps: Annotated[Count, Field(le=MOST_STEPS)] = 1000


class Goal(Settings):
    """Training ends once the mean `measure` over a window of `episodes` reaches `level`.

    `success` is the percentage of episodes that the environment counts as such, and `termination`
    the percentage that end before their time limit. Without a level, training runs to the cap.
    """

    measure: Literal["success", "termination", "return"]
    level: Real | None
    episodes: Annotated[Count, Field(le=100_000)]
    max_updates: Updates

    @property
    def column(self) -> str:
        return "return" if self.measure == "return" else "success"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.measure != "return" and (self.level or 0) > 100:
            raise ValueError(f"{self.measure} is a percentage, so its level must be at most 100")
        return self


class Training(Settings):
    """An update learns from a batch of whole episodes."""

    environment: Environment
    objective: Objective
    optimiser: Adam
    goal: Goal
