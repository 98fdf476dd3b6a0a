"""The training loop."""

import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn

from gatedloops.training import checkpoints
from gatedloops.training.descent import Descent, descend
from gatedloops.training.optimiser import Adam

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 5.0
"""The least time between checkpoints, and between reports of progress."""


class Problem(ABC):
    """A model with its data. Its randomness depends on the epoch alone, so that it can resume."""

    name: str
    model: nn.Module
    epochs: int
    penalties: Mapping[Tensor, float] | None = None

    @abstractmethod
    def updates(self, epoch: int) -> Iterable[Iterable[Tensor]]:
        """For each update, terms that sum to its loss. Each is computed only when asked for."""

    @abstractmethod
    def validate(self, epoch: int) -> dict[str, Any]:
        """`validation_loss`, `validation_accuracy` and any other JSON. `done` ends training."""

    @classmethod
    def joint_updates(cls, problems: Sequence[Self], epoch: int) -> Iterable[Iterable[Tensor]]:
        """`updates` for several seeds of one condition. A term has a value for each."""
        for terms in zip(*(problem.updates(epoch) for problem in problems), strict=True):
            yield map(torch.stack, zip(*terms, strict=True))

    def after_update(self) -> None:
        """For example, to project the weights."""
        return

    def describe(self, row: dict[str, float]) -> str:
        return f"validation {row['validation_accuracy']:.1f} %"


def fit(problem: Problem, settings: Adam, checkpoint: Path | None) -> checkpoints.Progress:
    """Train the model in place. The best epoch has the lowest validation loss."""
    return fit_together([problem], settings, [checkpoint])[0]


def fit_together(
    problems: Sequence[Problem], settings: Adam, paths: Sequence[Path | None]
) -> list[checkpoints.Progress]:
    """`fit` for several seeds of one condition, in step. Each stops and resumes by itself."""
    fits = [_Fit(problem, settings, path) for problem, path in zip(problems, paths, strict=True)]
    for epoch in range(1, problems[0].epochs + 1):
        if not (due := [each for each in fits if each.is_due(epoch)]):
            continue
        first, *_ = members = [each.problem for each in due]
        descents, losses = [each.descent for each in due], []
        for terms in first.joint_updates(members, epoch) if due[1:] else first.updates(epoch):
            losses.append(descend(descents, terms))
            for problem in members:
                problem.after_update()
        for index, each in enumerate(due):
            each.end_epoch(epoch, [loss[index] for loss in losses])
    return [each.progress for each in fits]


class _Fit:
    def __init__(self, problem: Problem, settings: Adam, checkpoint: Path | None) -> None:
        self.problem, self.checkpoint = problem, checkpoint
        self.descent = Descent(problem.model, settings, problem.penalties)
        self.progress = checkpoints.resume(checkpoint, problem.model, self.descent.state)
        self.saved_at, self.saved_epoch = time.monotonic(), len(self.progress.history)

    def is_due(self, epoch: int) -> bool:
        history = self.progress.history
        return len(history) == epoch - 1 and not (history and history[-1].get("done"))

    def end_epoch(self, epoch: int, losses: list[float]) -> None:
        problem, progress = self.problem, self.progress
        with torch.no_grad():
            row = {"epoch": epoch, **problem.validate(epoch)}
        finite = [loss for loss in losses if not math.isnan(loss)]
        row["skipped_updates"] = len(losses) - len(finite)
        row["training_loss"] = sum(finite) / len(finite) if finite else math.nan
        progress.history.append(row)
        if epoch == 1 or _merit(row) < _merit(progress.history[progress.best_epoch - 1]):
            progress.best, progress.best_epoch = checkpoints.snapshot(problem.model), epoch
        elapsed = time.monotonic() - self.saved_at
        if self.checkpoint and elapsed >= CHECKPOINT_SECONDS:
            checkpoints.save(self.checkpoint, problem.model, self.descent.state, progress)
            minutes_left = elapsed / (epoch - self.saved_epoch) * (problem.epochs - epoch) / 60
            log.info(
                f"{problem.name}: epoch {epoch}/{problem.epochs}, {problem.describe(row)}, "
                f"at most {minutes_left:.1f} min left"
            )
            self.saved_at, self.saved_epoch = time.monotonic(), epoch


def _merit(row: dict[str, float]) -> tuple[float, float]:
    """Lower is better. Ties go to the higher accuracy, and then to the earlier epoch."""
    loss = row["validation_loss"]
    return loss if math.isfinite(loss) else math.inf, -row["validation_accuracy"]
