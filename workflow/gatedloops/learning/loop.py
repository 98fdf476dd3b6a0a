"""The training loop."""

import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.learning import checkpoints
from gatedloops.learning.descent import Descent
from gatedloops.learning.optimiser import Adam, Device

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

    def after_update(self) -> None:
        """For example, to project the weights."""
        return

    def describe(self, row: dict[str, float]) -> str:
        return f"validation {row['validation_accuracy']:.1f} %"


def require(device: Device) -> torch.device:
    if device == "cuda" and not torch.cuda.is_available():
        raise InputError("device is cuda, but torch finds no GPU on this machine")
    return torch.device(device)


def fit(problem: Problem, settings: Adam, checkpoint: Path | None) -> checkpoints.Progress:
    """Train the model in place. The best epoch has the lowest validation loss."""
    descent = Descent(problem.model, settings, problem.penalties)
    progress = checkpoints.resume(checkpoint, problem.model, descent)
    saved_at, saved_epoch = time.monotonic(), len(progress.history)
    for epoch in range(saved_epoch + 1, problem.epochs + 1):
        losses = []
        for terms in problem.updates(epoch):
            losses.append(descent.update(terms))
            problem.after_update()
        with torch.no_grad():
            row = {"epoch": epoch, **problem.validate(epoch)}
        finite = [loss for loss in losses if not math.isnan(loss)]
        row["skipped_updates"] = len(losses) - len(finite)
        row["training_loss"] = sum(finite) / len(finite) if finite else math.nan
        progress.history.append(row)
        if epoch == 1 or _merit(row) < _merit(progress.history[progress.best_epoch - 1]):
            progress.best, progress.best_epoch = checkpoints.snapshot(problem.model), epoch
        if row.get("done"):
            break
        if checkpoint and (elapsed := time.monotonic() - saved_at) >= CHECKPOINT_SECONDS:
            checkpoints.save(checkpoint, problem.model, descent, progress)
            minutes_left = elapsed / (epoch - saved_epoch) * (problem.epochs - epoch) / 60
            log.info(
                f"{problem.name}: epoch {epoch}/{problem.epochs}, {problem.describe(row)}, "
                f"about {minutes_left:.1f} min left"
            )
            saved_at, saved_epoch = time.monotonic(), epoch
    return progress


def _merit(row: dict[str, float]) -> tuple[float, float]:
    """Lower is better. Ties go to the higher accuracy, and then to the earlier epoch."""
    loss = row["validation_loss"]
    return loss if math.isfinite(loss) else math.inf, -row["validation_accuracy"]
