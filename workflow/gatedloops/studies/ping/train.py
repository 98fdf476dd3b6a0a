"""Training one classifier."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from gatedloops.data.mnist import Digits, load_digits
from gatedloops.learning.loop import Problem, fit, require
from gatedloops.learning.optimiser import Device, Optimiser
from gatedloops.models.circuit import Circuit, Readout
from gatedloops.models.conductance import ConductanceNetwork
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.ping.classifier import encode, save_network, score
from gatedloops.studies.ping.digits import sample, split
from gatedloops.studies.ping.task import Task

CPU_PART = 64
"""Images backpropagated at once on a CPU. Their gradients add up to the batch's."""


class Classification(Problem):
    """Batch order and spike noise depend on the seed, and not on the network."""

    def __init__(
        self, network: ConductanceNetwork, mnist: Path, task: Task, optimiser: Optimiser, seed: int
    ) -> None:
        self.model = self.network = network
        self.name = f"{'PING' if network.loop_strength else 'COBA'} seed {seed}"
        self.task, self.seed = task, seed
        self.epochs, self.batch_size = optimiser.epochs, optimiser.batch_size
        pool = sample(load_digits(mnist, "train"), task.pool_images)
        self.training, validation = split(pool, task.validation_images)
        repeated = validation.take(
            np.tile(np.arange(task.validation_images), task.validation_encodings)
        )
        self.validation_spikes = encode(
            network, repeated, task.peak_rate_hz, stream(seed, "validation")
        )
        self.validation_labels = repeated.labels

    def updates(self, epoch: int) -> Iterator[Iterator[Tensor]]:
        rng = stream(self.seed, "training", epoch)
        order = rng.permutation(len(self.training.labels))
        for first in range(0, len(order), self.batch_size):
            yield self._terms(self.training.take(order[first : first + self.batch_size]), rng)

    def after_update(self) -> None:
        self.network.constrain()

    def validate(self, epoch: int) -> dict[str, float]:
        measured = score(self.network, self.validation_spikes, self.validation_labels)
        return {f"validation_{name}": value for name, value in measured.items()}

    def _terms(self, batch: Digits, rng: np.random.Generator) -> Iterator[Tensor]:
        device, images = self.network.w_in.device, len(batch.labels)
        size = CPU_PART if device.type == "cpu" else images
        for first in range(0, images, size):
            part = batch.take(slice(first, first + size))
            spikes = self.network.encode(part.rates_hz(self.task.peak_rate_hz), rng)
            labels = torch.from_numpy(part.labels).to(device)
            yield cross_entropy(self.network(spikes).scores, labels, reduction="sum") / images


def train(
    run: Workspace,
    circuit: Circuit,
    readout: Readout,
    loop_strength: float,
    task: Task,
    optimiser: Optimiser,
    device: Device,
) -> Tables:
    """Leaves the last epoch's network in final.safetensors and the best in best.safetensors."""
    network = ConductanceNetwork(circuit, readout, seed=run.seed, loop_strength=loop_strength)
    network.to(require(device))
    problem = Classification(network, run.datasets["mnist"], task, optimiser, run.seed)
    progress = fit(problem, optimiser, run.folder / ".checkpoint")
    notes = {"seed": run.seed, "task": task.model_dump(), "optimiser": optimiser.model_dump()}
    save_network(network, run.folder / "final.safetensors", epoch=optimiser.epochs, **notes)
    network.load_state_dict(progress.best)
    save_network(network, run.folder / "best.safetensors", epoch=progress.best_epoch, **notes)
    history = pd.DataFrame(progress.history)
    return {"learning": history.assign(selected=history.epoch == progress.best_epoch)}
