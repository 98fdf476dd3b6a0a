"""Training one entorhinal-hippocampal circuit to track its position."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from gatedloops.models.hippocampus import direct
from gatedloops.models.hippocampus.network import Hippocampus
from gatedloops.models.noise import Noise
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.navigation.condition import NavigationCondition
from gatedloops.studies.navigation.loss import PlaceLoss
from gatedloops.tasks.arena import Arena
from gatedloops.training import weights
from gatedloops.training.cards import require
from gatedloops.training.course import checks_up_to
from gatedloops.training.descent import Loss
from gatedloops.training.loop import Problem, fit
from gatedloops.training.optimiser import Device


class Walk(NamedTuple):
    """The network's three arguments, and then the positions, with the start."""

    inputs: Tensor
    start: Tensor
    noise: Tensor
    positions: np.ndarray


def walk(arena: Arena, network: Hippocampus, count: int, rng: np.random.Generator) -> Walk:
    inputs, positions = arena.walk(count, rng)
    noise = Noise(rng).draw(len(inputs), count, network.areas.units)
    given, start = (torch.from_numpy(x) for x in (inputs, arena.place_code(positions[0])))
    return Walk(given.to(network.w_in), start.to(network.w_in), noise.to(network.w_in), positions)


def error_cm(decoded: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Each path's mean distance from its positions after the start."""
    return 100 * np.linalg.norm(decoded - positions[1:], axis=2).mean(0)


def tracking_error_cm(network: Hippocampus, arena: Arena, paths: Walk) -> float:
    """A path on which activity overflows is decoded as the arena's centre."""
    code = network.logits(network(*paths[:3])).softmax(2).nan_to_num(0)
    return error_cm(arena.decode(code.cpu().numpy()), paths.positions).mean()


def build(condition: NavigationCondition, seed: int) -> Hippocampus:
    return Hippocampus(4, condition.task.places, condition.coupling, condition.areas, seed=seed)


def load(folder: Path) -> tuple[Hippocampus, NavigationCondition]:
    tensors, description = weights.load(folder / "final.safetensors")
    condition = NavigationCondition(**description["condition"])
    network = build(condition, 0)
    network.load_state_dict(tensors)
    return network, condition


class Tracking(Problem):
    """An epoch is the updates between two tests. A seed's arms share paths and noise."""

    def __init__(self, network: Hippocampus, condition: NavigationCondition, seed: int) -> None:
        self.model = self.network = network
        self.arena, self.seed, self.batch_size = (
            Arena(condition.task),
            seed,
            condition.optimiser.batch_size,
        )
        self.name = f"{condition.coupling} in the {condition.task.shape}, seed {seed}"
        self.rate_penalty = condition.rate_penalty
        self.checks = [0, *checks_up_to(condition.updates)]
        self.epochs = len(self.checks) - 1
        recurrent = (network.w["w_ec"], network.w["w_ca3"])
        self.penalties = {w: condition.weight_penalty * w.numel() for w in recurrent}
        self.test = walk(self.arena, network, condition.test_paths, stream(seed, "test paths"))

    def updates(self, epoch: int) -> Iterator[Loss]:
        rng = stream(self.seed, "paths", epoch)
        for _ in range(self.checks[epoch] - self.checks[epoch - 1]):
            yield self.terms(walk(self.arena, self.network, self.batch_size, rng))

    def terms(self, paths: Walk) -> Iterator[Tensor | float]:
        """The loss on some paths. The kernels add its gradient themselves."""
        place_loss = PlaceLoss(self.arena.place_code(paths.positions[1:]))
        if direct.suits(self.network):
            yield direct.add_gradient(
                self.network, paths[:3], place_loss.with_slopes, self.rate_penalty
            )
            return
        loss = place_loss(self.network.logits(rates := self.network(*paths[:3])))
        if self.rate_penalty:
            loss = loss + self.rate_penalty * torch.stack(rates).square().mean()
        yield loss

    def validate(self, epoch: int) -> dict[str, float]:
        error = tracking_error_cm(self.network, self.arena, self.test)
        return {
            "updates": self.checks[epoch],
            "validation_loss": error,
            "ec_recurrence": self.network.w["w_ec"].std().item() * self.network.areas.units**0.5,
            "baseline_cm": error_cm(self.test.positions[:1], self.test.positions).mean(),
        }

    def describe(self, row: dict[str, float]) -> str:
        return f"error {row['validation_loss']:.1f} cm"


def train(run: Workspace, condition: NavigationCondition, device: Device) -> Tables:
    """Goes on from the parent `before`, if there is one, and leaves final.safetensors.

    `baseline_cm` is the error of staying at the start, and `ec_recurrence` the SD of EC's recurrent
    weights times √units.
    """
    network = load(run.parents["before"])[0] if run.parents else build(condition, run.seed)
    problem = Tracking(network.to(require(device)), condition, run.seed)
    history = pd.DataFrame(fit(problem, condition.optimiser, run.folder / ".checkpoint").history)
    description = {"condition": condition.model_dump(), "seed": run.seed}
    weights.save(run.folder / "final.safetensors", network.state_dict(), description)
    learning = history.rename(columns={"validation_loss": "error_cm"})
    columns = ["updates", "error_cm", "baseline_cm", "ec_recurrence", "skipped_updates"]
    return {"learning": learning[columns]}
