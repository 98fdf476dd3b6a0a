"""Training one classifier."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from gatedloops.data.mnist import Digits
from gatedloops.models.conductance.circuit import Circuit, Readout
from gatedloops.models.conductance.network import ConductanceNetwork, Drive
from gatedloops.randomness import stream
from gatedloops.simd.events import SpikeTrains
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.ping.classifier import encode, present, respond, score
from gatedloops.studies.ping.digits import split
from gatedloops.studies.ping.task import Task
from gatedloops.training.cards import require
from gatedloops.training.loop import Problem, fit
from gatedloops.training.network_files import save_network
from gatedloops.training.optimiser import Device, Optimiser

CPU_PART = 64
"""Images backpropagated at once on a CPU. Their gradients add up to the batch's."""


Accompany = Callable[[SpikeTrains, np.random.Generator], Drive]


class Classification(Problem):
    """Batch order and spike noise depend on the seed, and not on the network.

    `accompany` may add a replay to the input spikes. `purpose` names the stream of training.
    """

    def __init__(
        self,
        network: ConductanceNetwork,
        digits: tuple[Digits, Digits],
        task: Task,
        optimiser: Optimiser,
        seed: int,
        accompany: Accompany = lambda spikes, rng: spikes,
        purpose: str = "training",
    ) -> None:
        self.model = self.network = network
        self.name = f"{'PING' if network.loop_strength else 'COBA'} seed {seed}"
        self.task, self.optimiser, self.seed = task, optimiser, seed
        self.accompany, self.purpose, self.epochs = accompany, purpose, optimiser.epochs
        self.training, validation = digits
        repeated = validation.take(
            np.tile(np.arange(task.validation_images), task.validation_encodings)
        )
        rng = stream(seed, "validation")
        encoded = encode(network, repeated, task.peaks_hz, rng)
        self.validation_spikes = [accompany(spikes, rng) for spikes in encoded]
        self.validation_labels = repeated.labels

    def updates(self, epoch: int) -> Iterator[Iterator[Tensor]]:
        rng, size = stream(self.seed, self.purpose, epoch), self.optimiser.batch_size
        order = rng.permutation(len(self.training.labels))
        for first in range(0, len(order), size):
            yield self._terms(self.training.take(order[first : first + size]), rng)

    def after_update(self) -> None:
        self.network.constrain()

    def validate(self, epoch: int) -> dict[str, float]:
        measured = score(respond(self.network, self.validation_spikes), self.validation_labels)
        return {f"validation_{name}": value for name, value in measured.items()}

    def _terms(self, batch: Digits, rng: np.random.Generator) -> Iterator[Tensor]:
        device, images = self.network.w_in.device, len(batch.labels)
        size = CPU_PART if device.type == "cpu" else images
        for first in range(0, images, size):
            part = batch.take(slice(first, first + size))
            spikes = present(self.network, part, self.task.peaks_hz, rng)
            scores, e_rate_hz, _ = self.network(self.accompany(spikes, rng))
            loss = cross_entropy(scores, torch.from_numpy(part.labels).to(device), reduction="sum")
            if self.task.ceiling_hz is not None:
                excess = (e_rate_hz - self.task.ceiling_hz).relu()
                loss = loss + self.task.ceiling_weight * excess.square().sum()
            yield loss / images


def train(
    run: Workspace,
    circuit: Circuit,
    readout: Readout,
    loop_strength: float,
    task: Task,
    optimiser: Optimiser,
    device: Device,
    trainable_loop: bool = False,
) -> Tables:
    network = ConductanceNetwork(circuit, readout, seed=run.seed, loop_strength=loop_strength)
    if trainable_loop:
        network.unfreeze_loop()
    digits = split(run.datasets["mnist"], task)
    problem = Classification(network.to(require(device)), digits, task, optimiser, run.seed)
    return learn(run, problem)


def learn(run: Workspace, problem: Classification) -> Tables:
    """Leaves the last epoch's network in final.safetensors and the best in best.safetensors."""
    network, task, optimiser = problem.network, problem.task, problem.optimiser
    progress = fit(problem, optimiser, run.folder / ".checkpoint")
    notes = {"seed": run.seed, "task": task.model_dump(), "optimiser": optimiser.model_dump()}
    save_network(network, run.folder / "final.safetensors", epoch=optimiser.epochs, **notes)
    network.load_state_dict(progress.best)
    save_network(network, run.folder / "best.safetensors", epoch=progress.best_epoch, **notes)
    history = pd.DataFrame(progress.history)
    return {"learning": history.assign(selected=history.epoch == progress.best_epoch)}
