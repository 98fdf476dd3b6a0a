"""When a curve of test accuracy counts as converged."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from gatedloops.schema import Count, NonNegative, Positive, Settings

HELD_EPOCHS = 3


class Criterion(Settings):
    """The paper's: `patience` successive changes of at most `tolerance` points. Ours: `level` %.

    With `counts_untrained`, the untrained network is epoch 1 for the paper's criterion.
    """

    tolerance: NonNegative
    patience: Count
    counts_untrained: bool
    level: Annotated[Positive, Field(le=100)]

    def level_at(self, accuracies: Sequence[float]) -> int | None:
        """The place, from 1, of the first of `HELD_EPOCHS` successive accuracies at the level."""
        starts = range(len(accuracies) - HELD_EPOCHS + 1)
        held = (at + 1 for at in starts if min(accuracies[at : at + HELD_EPOCHS]) >= self.level)
        return next(held, None)

    def steady_at(self, accuracies: Sequence[float]) -> int | None:
        """The place, from 1, of the accuracy that first completes such a run of changes."""
        steady = 0
        for place in range(1, len(accuracies)):
            change = round(abs(accuracies[place] - accuracies[place - 1]), 9)
            steady = steady + 1 if change <= self.tolerance else 0
            if steady == self.patience:
                return place + 1
        return None
