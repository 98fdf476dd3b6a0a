"""The settings of supervised training on generated trials."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from gatedloops import user_code
from gatedloops.models.architecture import STEP_MS, Architecture
from gatedloops.schema import Count, NonNegative, Positive, Settings
from gatedloops.tasks.protocol import CognitiveTask
from gatedloops.training.optimiser import Adam, Updates

LossName = Literal["squared_error", "weighted_error", "cross_entropy"]


class Criterion(Settings):
    """Training ends once the `measure` on the held-out trials reaches its level, or at the cap.

    `scoring` says when a trial counts as correct. A whole trial's fixation is not scored during
    its first `grace_ms`. The level must hold at `held_checks` checks in a row, and the time to the
    criterion is that of the first.
    """

    measure: Literal["accuracy", "loss"]
    accuracy: Annotated[Positive, Field(le=100)]
    loss: Positive
    trials: Annotated[Count, Field(le=10_000)]
    max_updates: Updates
    scoring: Literal["choice", "whole_trial"] = "choice"
    grace_ms: Annotated[NonNegative, Field(multiple_of=STEP_MS)] = 100
    held_checks: Annotated[Count, Field(le=100)] = 1

    def checks(self) -> list[int]:
        return checks_up_to(self.max_updates)


class Course(Settings):
    """The loss gains `weight_penalty` × mean(w²) for each of W_in, W and W_out.

    The squared error covers the whole trial, and the cross-entropy only the response period.
    The weighted error is the squared error under the weights of Yang et al. 2019.
    """

    optimiser: Adam
    weight_penalty: NonNegative
    criterion: Criterion
    loss: LossName = "squared_error"


class CognitiveCondition(Course):
    """Everything that decides one training run on a cognitive task, but for the seed.

    `coupling` may also be "gru". `coupling_digest` is filled in, to pin a user's coupling.
    """

    task: CognitiveTask
    coupling: str
    coupling_digest: str = ""
    architecture: Architecture

    @property
    def pinned_coupling(self) -> str:
        return self.coupling_digest or self.coupling

    @model_validator(mode="before")
    @classmethod
    def _pin(cls, values: Any) -> Any:
        return user_code.with_pin(values, "coupling", "coupling_digest")


def checks_up_to(last: int) -> list[int]:
    """The updates after which a network is tested: at most a tenth of those elapsed apart."""
    updates = [1]
    while updates[-1] < last:
        updates.append(min(updates[-1] + max(1, updates[-1] // 10), last))
    return updates
