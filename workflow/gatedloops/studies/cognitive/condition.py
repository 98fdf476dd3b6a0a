"""Everything that decides one training run on a cognitive task, but for the seed."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from gatedloops.learning.optimiser import Adam
from gatedloops.models.architecture import Architecture
from gatedloops.schema import Count, NonNegative, Positive, Settings
from gatedloops.tasks.protocol import CognitiveTask


class Criterion(Settings):
    """Training ends once the `measure` on the held-out trials reaches its level, or at the cap."""

    measure: Literal["accuracy", "loss"]
    accuracy: Annotated[Positive, Field(le=100)]
    loss: Positive
    trials: Annotated[Count, Field(le=10_000)]
    max_updates: Annotated[Count, Field(le=1_000_000)]

    def checks(self) -> list[int]:
        """The updates after which it is checked: at most a tenth of those elapsed apart."""
        updates = [1]
        while updates[-1] < self.max_updates:
            updates.append(min(updates[-1] + max(1, updates[-1] // 10), self.max_updates))
        return updates


class Condition(Settings):
    """`coupling` is a built-in name, "gru", or `<file>.py:<function>` with that file's digest."""

    task: CognitiveTask
    coupling: str
    coupling_digest: str = ""
    architecture: Architecture
    optimiser: Adam
    weight_penalty: NonNegative
    criterion: Criterion


def coupling_file(coupling: str) -> Path | None:
    return Path(coupling.rpartition(":")[0]) if ":" in coupling else None
