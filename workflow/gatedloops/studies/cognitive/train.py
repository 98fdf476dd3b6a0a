"""Training networks on one cognitive task."""

from pathlib import Path

import torch

from gatedloops.models.gated.network import GatedCircuit
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.training.cards import require
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.course import CognitiveCondition
from gatedloops.training.network_files import save_network
from gatedloops.training.optimiser import Device
from gatedloops.training.trials import learn


def train(
    runs: list[Workspace],
    condition: CognitiveCondition,
    keep: bool,
    device: Device,
    every: int | None = None,
) -> list[Tables]:
    """With `every`, also leaves the network at the start, and after each so many updates."""

    def learner(run: Workspace) -> CognitiveLearner:
        if every:
            return _Recorded(condition, run, require(device), every)
        return CognitiveLearner(condition, run.seed, require(device))

    return learn(runs, learner, keep, condition.pinned_coupling, condition.task.kind)


def snapshot_path(folder: Path, updates: int) -> Path:
    return folder / f"after_{updates}.safetensors"


class _Recorded(CognitiveLearner):
    def __init__(
        self, condition: CognitiveCondition, run: Workspace, device: torch.device, every: int
    ) -> None:
        super().__init__(condition, run.seed, device)
        self.folder, self.every = run.folder, every
        self.after_update()

    def after_update(self) -> None:
        if self.elapsed % self.every == 0:
            assert isinstance(self.network, GatedCircuit)
            save_network(self.network, snapshot_path(self.folder, self.elapsed), seed=self.seed)
