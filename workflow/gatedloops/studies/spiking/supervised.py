"""A LIF layer and its readout, learning by backpropagation through time."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear

from gatedloops.analysis.scores import percent
from gatedloops.models.lif.fused import Teacher, teacher
from gatedloops.models.lif.network import LifNetwork
from gatedloops.models.spiking import LifCell
from gatedloops.randomness import stream
from gatedloops.simd.events import SpikeTrains
from gatedloops.store.workspace import Workspace
from gatedloops.studies.spiking.condition import SpikingCondition
from gatedloops.studies.spiking.images import CHUNK, Images
from gatedloops.training.descent import Loss
from gatedloops.training.loop import Problem
from gatedloops.training.optimiser import Optimiser


class Classifier(nn.Module):
    """The logits are a linear readout of the spikes, averaged over time."""

    def __init__(self, layer: LifNetwork, classes: int, seed: int) -> None:
        super().__init__()
        self.layer, units = layer, len(layer.w)
        drawn = stream(seed, "w_out").uniform(-1, 1, (classes, units + 1)) / units**0.5
        self.w_out, self.bias = (
            nn.Parameter(torch.tensor(part, dtype=torch.float32))
            for part in (drawn[:, 1:], drawn[:, 0])
        )

    def forward(self, trains: SpikeTrains) -> Tensor:
        return linear(self.layer(trains) / trains.steps, self.w_out, self.bias)


class Supervised(Problem):
    """As in the paper, the test images also decide convergence."""

    _taught: tuple[Tensor | None, Teacher] | None = None

    def __init__(
        self,
        run: Workspace,
        condition: SpikingCondition,
        optimiser: Optimiser,
        device: torch.device,
    ) -> None:
        assert isinstance(condition.cells, LifCell)
        self.training, self.test = (Images(run, condition, part) for part in ("train", "test"))
        shape = (self.test.pixels.shape[1], condition.size)
        layer = LifNetwork(
            *shape,
            condition.coupling,
            condition.cells,
            seed=run.seed,
            recurrent=condition.recurrent,
        )
        self.model = self.classifier = Classifier(layer, self.test.classes, run.seed).to(device)
        self.name = f"{condition.task}, {condition.size} cells, seed {run.seed}"
        self.epochs, self.batch_size, self.device = optimiser.epochs, optimiser.batch_size, device

    def updates(self, epoch: int) -> Iterator[Loss]:
        if self.classifier.layer.runs_fused():
            yield from self._fused_updates(epoch)
            return
        for trains, labels in self.training.batches(self.batch_size, epoch):
            yield cross_entropy(self.model(trains), torch.from_numpy(labels).to(self.device))

    def _fused_updates(self, epoch: int) -> Iterator[Loss]:
        """Images that are encoded already are put in order at once, and then cut into batches."""
        images, size, teach = self.training, self.batch_size, self._teacher()

        def terms(trains: SpikeTrains, labels: np.ndarray, rows: slice) -> Iterator[float]:
            yield teach(trains.starts[rows], trains.channels, labels[rows])

        for trains, labels in images.batches(len(images.labels) if images.encoded else size, epoch):
            for first in range(0, len(labels), size):
                yield terms(trains, labels, slice(first, first + size))

    def _teacher(self) -> Teacher:
        """Made anew for each `Descent`, which moves the weights and their gradients."""
        model, steps = self.classifier, self.training.stimuli.steps
        if not self._taught or self._taught[0] is not model.bias.grad:
            layer, readout = model.layer, (model.w_out, model.bias)
            self._taught = (
                model.bias.grad,
                teacher(layer, layer.cell, *readout, self.batch_size, steps),
            )
        return self._taught[1]

    @torch.no_grad()
    def validate(self, epoch: int) -> dict[str, float]:
        logits = torch.cat([self.model(b.trains) for b in self.test.batches(CHUNK, epoch)]).cpu()
        labels = torch.from_numpy(self.test.labels)
        return {
            "validation_loss": cross_entropy(logits, labels).item(),
            "validation_accuracy": percent(logits.argmax(1) == labels),
        }
