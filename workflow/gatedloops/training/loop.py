"""The training loop."""

import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn

from gatedloops.training import checkpoints
from gatedloops.training.descent import Descent, Loss, descend
from gatedloops.training.optimiser import Adam

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 5.0
"""The least time between checkpoints, and between reports of progress."""

Row = dict[str, Any]


class Learner(ABC):
    """A model with its data. Its randomness depends on the epoch alone, so that it can resume.

    `state` is whatever else learning changes. It is saved and restored with the model.
    """

    name: str
    model: nn.Module
    epochs: int
    state: Mapping[str, Tensor]
    held_epochs = 1

    @classmethod
    @abstractmethod
    def learn(cls, learners: Sequence[Self], epoch: int) -> list[Row]:
        """One epoch, for one or more seeds of a condition. Each adds a row to its history."""

    @abstractmethod
    def validate(self, epoch: int) -> Row:
        """Any JSON, for that row. `done` ends training, once it has held for `held_epochs`.

        If it has both `validation_loss` and `validation_accuracy`, the best weights are kept.
        """

    def work(self, epoch: int) -> float:
        """How much has been done by the end of that epoch, in any unit."""
        return epoch

    def describe(self, row: Row) -> str:
        return f"validation {row['validation_accuracy']:.1f} %"


class Problem(Learner):
    """A learner that descends a loss. `fit` gives it its `descent`."""

    descent: Descent
    penalties: Mapping[Tensor, float] | None = None

    @abstractmethod
    def updates(self, epoch: int) -> Iterable[Loss]:
        """Each update's loss, or terms that sum to it. Each is computed only when asked for."""

    @classmethod
    def joint_updates(cls, problems: Sequence[Self], epoch: int) -> Iterable[Any]:
        """`updates` for several seeds of one condition. A loss has a value for each."""
        for losses in zip(*(problem.updates(epoch) for problem in problems), strict=True):
            terms = ([loss] if isinstance(loss, Tensor) else loss for loss in losses)
            yield map(torch.stack, zip(*terms, strict=True))

    def after_update(self) -> None:
        """For example, to project the weights."""
        return

    def directly(self, epoch: int) -> list[float] | None:
        """Make all of an epoch's `updates` in a quicker way, if there is one. Gives the losses."""
        return None

    @classmethod
    def learn(cls, learners: Sequence[Self], epoch: int) -> list[Row]:
        alone = len(learners) == 1
        if alone and (own := learners[0].directly(epoch)) is not None:
            return [_summary(own)]
        descents, losses = [each.descent for each in learners], []
        for loss in learners[0].updates(epoch) if alone else cls.joint_updates(learners, epoch):
            losses.append(descend(descents, loss))
            for each in learners:
                each.after_update()
        return list(map(_summary, zip(*losses, strict=True)))


def _summary(losses: Sequence[float]) -> Row:
    finite = [loss for loss in losses if not math.isnan(loss)]
    return {
        "skipped_updates": len(losses) - len(finite),
        "training_loss": sum(finite) / len(finite) if finite else math.nan,
    }


def fit(problem: Problem, settings: Adam, checkpoint: Path | None = None) -> checkpoints.Progress:
    """Train the model in place, by Adam."""
    return fit_together([problem], settings, [checkpoint])[0]


def fit_together(
    problems: Sequence[Problem], settings: Adam, paths: Sequence[Path | None]
) -> list[checkpoints.Progress]:
    """`fit` for several seeds of one condition."""
    for problem in problems:
        problem.descent = Descent(problem.model, settings, problem.penalties)
        problem.state = problem.descent.state
    return train(problems, paths)


def train(learners: Sequence[Learner], paths: Sequence[Path | None]) -> list[checkpoints.Progress]:
    """Seeds of one condition, in step. Each stops, and resumes from its checkpoint, by itself."""
    records = [_Record(learner, path) for learner, path in zip(learners, paths, strict=True)]
    for epoch in range(1, learners[0].epochs + 1):
        if due := [record for record in records if record.is_due(epoch)]:
            members = [record.learner for record in due]
            for learner in members:
                learner.model.train()
            for record, learned in zip(due, learners[0].learn(members, epoch), strict=True):
                record.end_epoch(epoch, learned)
    return [record.progress for record in records]


def streak(history: Sequence[Row]) -> int:
    """For how many of the last epochs `done` has held."""
    return sum(1 for _ in takewhile(lambda row: row.get("done"), reversed(history)))


class _Record:
    def __init__(self, learner: Learner, checkpoint: Path | None) -> None:
        self.learner, self.checkpoint = learner, checkpoint
        self.progress = checkpoints.resume(checkpoint, learner.model, learner.state)
        self.saved_at, self.saved_epoch = time.monotonic(), len(self.progress.history)

    def is_due(self, epoch: int) -> bool:
        history = self.progress.history
        return len(history) == epoch - 1 and streak(history) < self.learner.held_epochs

    def end_epoch(self, epoch: int, learned: Row) -> None:
        learner, progress = self.learner, self.progress
        learner.model.eval()
        with torch.no_grad():
            progress.history.append(row := {"epoch": epoch, **learner.validate(epoch), **learned})
        if row.keys() >= {"validation_loss", "validation_accuracy"} and (
            epoch == 1 or _merit(row) < _merit(progress.history[progress.best_epoch - 1])
        ):
            progress.best, progress.best_epoch = checkpoints.snapshot(learner.model), epoch
        elapsed = time.monotonic() - self.saved_at
        if self.checkpoint and elapsed >= CHECKPOINT_SECONDS:
            checkpoints.save(self.checkpoint, learner.model, learner.state, progress)
            before, now, last = map(learner.work, (self.saved_epoch, epoch, learner.epochs))
            minutes_left = elapsed / (now - before) * (last - now) / 60
            log.info(
                f"{learner.name}: epoch {epoch}/{learner.epochs}, {learner.describe(row)}, "
                f"at most {minutes_left:.1f} min left"
            )
            self.saved_at, self.saved_epoch = time.monotonic(), epoch


def _merit(row: Row) -> tuple[float, float]:
    """Lower is better. Ties go to the higher accuracy, and then to the earlier epoch."""
    loss = row["validation_loss"]
    return loss if math.isfinite(loss) else math.inf, -row["validation_accuracy"]
