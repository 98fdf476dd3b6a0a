"""The supervised training loop."""

import logging
import math
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

import torch
from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.learning import checkpoints
from gatedloops.learning.optimiser import Device, Optimiser

log = logging.getLogger(__name__)


class Problem(Protocol):
    """A model with its data. Its randomness depends on the epoch alone, so that it can resume."""

    def updates(self, epoch: int) -> Iterable[Iterable[Tensor]]:
        """For each update, terms that sum to its loss. Each is computed only when asked for."""

    def constrain(self) -> None:
        """Project the weights after an update."""

    def validate(self) -> dict[str, float]:
        """Measurements, with `validation_loss` and `validation_accuracy` among them."""


def require(device: Device) -> torch.device:
    if device == "cuda" and not torch.cuda.is_available():
        raise InputError("device is cuda, but torch finds no GPU on this machine")
    return torch.device(device)


def fit(
    model: nn.Module, problem: Problem, settings: Optimiser, checkpoint: Path, name: str
) -> checkpoints.Progress:
    """Train `model` in place. The best epoch has the lowest validation loss."""
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.Adam(trained, settings.learning_rate, fused=True)
    progress = checkpoints.resume(checkpoint, model, optimiser)
    for epoch in range(len(progress.history) + 1, settings.epochs + 1):
        started, losses, skipped = time.monotonic(), [], 0
        for terms in problem.updates(epoch):
            optimiser.zero_grad()
            loss = 0.0
            for term in terms:
                term.backward()
                loss += term.item()
            norm = nn.utils.clip_grad_norm_(trained, settings.clip_norm)
            if not math.isfinite(loss + norm):
                skipped += 1
                continue
            optimiser.step()
            problem.constrain()
            losses.append(loss)
        with torch.no_grad():
            row = {"epoch": epoch, **problem.validate(), "skipped_updates": skipped}
        row["training_loss"] = sum(losses) / len(losses) if losses else math.nan
        progress.history.append(row)
        if min(progress.history, key=_merit) is row:
            progress.best, progress.best_epoch = checkpoints.snapshot(model), epoch
        checkpoints.save(checkpoint, model, optimiser, progress)
        minutes_left = (time.monotonic() - started) * (settings.epochs - epoch) / 60
        log.info(
            f"{name}: epoch {epoch}/{settings.epochs}, validation "
            f"{row['validation_accuracy']:.1f} %, {minutes_left:.1f} min left"
        )
    return progress


def _merit(row: dict[str, float]) -> tuple[float, float]:
    """Lower is better. Ties go to the higher accuracy, and then to the earlier epoch."""
    loss = row["validation_loss"]
    return loss if math.isfinite(loss) else math.inf, -row["validation_accuracy"]
