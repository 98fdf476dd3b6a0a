"""The state from which an interrupted training resumes."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.training import weights

log = logging.getLogger(__name__)


@dataclass
class Progress:
    """A row of `history` for each finished epoch, and the weights of the best, if one is chosen."""

    best: dict[str, Tensor] = field(default_factory=dict)
    best_epoch: int = 0
    history: list[dict[str, float]] = field(default_factory=list)


def snapshot(model: nn.Module) -> dict[str, Tensor]:
    return {name: tensor.clone() for name, tensor in model.state_dict().items()}


def save(path: Path, model: nn.Module, state: Mapping[str, Tensor], progress: Progress) -> None:
    """`state` is whatever else training changes, such as Adam's moments."""
    groups = {"model": model.state_dict(), "best": progress.best, "state": state}
    tensors = {f"{group}/{key}": t for group, held in groups.items() for key, t in held.items()}
    weights.save(path, tensors, {"best_epoch": progress.best_epoch, "history": progress.history})


def resume(path: Path | None, model: nn.Module, state: Mapping[str, Tensor]) -> Progress:
    """Restore both in place. Without a readable checkpoint, training starts from the beginning."""
    if not (path and path.exists()):
        return Progress()
    try:
        tensors, description = weights.load(path)
    except InputError as error:
        log.warning("%s; training starts again", error)
        return Progress()
    groups: dict[str, dict[str, Tensor]] = {}
    for name, tensor in tensors.items():
        group, _, key = name.partition("/")
        groups.setdefault(group, {})[key] = tensor
    model.load_state_dict(groups["model"])
    progress = Progress(groups.get("best", {}), description["best_epoch"], description["history"])
    for key, tensor in groups["state"].items():
        state[key].copy_(tensor)
    log.info("resuming after epoch %d", len(progress.history))
    return progress
