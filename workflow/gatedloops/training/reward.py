"""The settings of learning from reward."""

from typing import Annotated, Any, Literal

from pydantic import Field

from gatedloops.schema import Count, NonNegative, Positive, Real, Settings, Several
from gatedloops.training.optimiser import Adam, Updates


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
    max_steps: Annotated[Count, Field(le=100_000)] = 1000


class Goal(Settings):
    """Training ends once the mean `measure` over a window of `episodes` reaches `level`.

    Success is in percent. It is the correct choice in a cognitive task, and elsewhere an episode
    that terminates before its time limit. Without a level, training runs to the cap.
    """

    measure: Literal["success", "return"]
    level: Real | None
    episodes: Annotated[Count, Field(le=100_000)]
    max_updates: Updates


class Training(Settings):
    """An update learns from a batch of whole episodes."""

    environment: Environment
    objective: Objective
    optimiser: Adam
    goal: Goal
