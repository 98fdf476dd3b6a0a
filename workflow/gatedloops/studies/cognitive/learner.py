"""A network learning one cognitive task."""

import runpy
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import mse_loss

from gatedloops.errors import InputError
from gatedloops.files import require_unchanged
from gatedloops.learning.loop import Problem
from gatedloops.models.gated import GatedCircuit
from gatedloops.models.gru import Gru
from gatedloops.randomness import stream
from gatedloops.studies.cognitive.condition import Condition, coupling_file
from gatedloops.tasks.cognitive import OUTPUTS, draw_trials
from gatedloops.tasks.protocol import CognitiveTask

_CHUNK, _BATCHES_AT_ONCE = 32, 16


class Batch(NamedTuple):
    inputs: Tensor
    noise: Tensor
    targets: Tensor
    choices: Tensor


def draw_batches(
    task: CognitiveTask,
    sizes: Sequence[int],
    units: int,
    rng: np.random.Generator,
    weakest_first: bool = False,
) -> Iterator[Batch]:
    """Trials are drawn many at a time, and the noise by torch, since both are quicker so."""
    generator = torch.Generator().manual_seed(int(rng.integers(2**63)))
    for first in range(0, len(sizes), _BATCHES_AT_ONCE):
        block = list(sizes[first : first + _BATCHES_AT_ONCE])
        inputs, targets, choices, strengths = map(
            torch.from_numpy, draw_trials(task, sum(block), rng)
        )
        if weakest_first:
            order = strengths.argsort(stable=True)
            inputs, targets, choices = inputs[:, order], targets[:, order], choices[order]
        for x, y, z in zip(
            inputs.split(block, 1), targets.split(block, 1), choices.split(block), strict=True
        ):
            yield Batch(x.contiguous(), torch.randn(*x.shape[:2], units, generator=generator), y, z)


def correct(outputs: Tensor, choices: Tensor, task: CognitiveTask) -> Tensor:
    """The choice is the output with the largest mean over the response period. NaN is wrong."""
    response = outputs[task.period("response")].mean(0)
    return (response.argmax(1) == choices) & response.isfinite().all(1)


def build(condition: Condition, seed: int) -> GatedCircuit | Gru:
    """The untrained network."""
    inputs = torch.from_numpy(draw_trials(condition.task, 64, stream(seed, "gain")).inputs)
    design, name = condition.architecture, condition.coupling
    if name == "gru":
        return Gru(inputs.shape[2], OUTPUTS, design, seed=seed)
    coupling = name
    if path := coupling_file(name):
        require_unchanged(path, condition.coupling_digest)
        if not callable(coupling := runpy.run_path(str(path)).get(name.rpartition(":")[2], "")):
            raise InputError(f"{name} is not a function")
    network = GatedCircuit(inputs.shape[2], OUTPUTS, coupling, design, seed=seed)
    if name == "constant":
        with torch.no_grad():
            twin = GatedCircuit(inputs.shape[2], OUTPUTS, "multiplicative", design, seed=seed)
            gates = twin.feedback(twin(inputs).rates, twin.weights())
            network.constant_gate.copy_(gates.square().mean().sqrt())
    return network


class Learner(Problem):
    """An epoch is the updates between two checks. A seed's arms share trials and noise.

    A given `network` goes on learning, and `block` names its own stream of trials.
    """

    def __init__(
        self,
        condition: Condition,
        seed: int,
        device: torch.device,
        network: GatedCircuit | None = None,
        block: str = "training",
    ) -> None:
        self.condition, self.seed, self.device, self.block = condition, seed, device, block
        self.model = self.network = (network or build(condition, seed)).to(device)
        self.name = f"{condition.coupling} on {condition.task.kind}, seed {seed}"
        self.checks = [0, *condition.criterion.checks()]
        self.epochs = len(self.checks) - 1
        penalised = (self.network.w_in, self.network.w, self.network.w_out)
        self.penalties = dict.fromkeys(penalised, condition.weight_penalty)
        trials = condition.criterion.trials
        sizes = [min(_CHUNK, trials - first) for first in range(0, trials, _CHUNK)]
        self.held_out = list(self.batches(sizes, stream(seed, "held out"), weakest_first=True))

    def batches(
        self, sizes: Sequence[int], rng: np.random.Generator, weakest_first: bool = False
    ) -> Iterator[Batch]:
        task, units = self.condition.task, self.condition.architecture.units
        for batch in draw_batches(task, sizes, units, rng, weakest_first):
            yield Batch(*(tensor.to(self.device) for tensor in batch))

    def updates(self, epoch: int) -> Iterator[list[Tensor]]:
        sizes = [self.condition.optimiser.batch_size] * (
            self.checks[epoch] - self.checks[epoch - 1]
        )
        for batch in self.batches(sizes, stream(self.seed, self.block, epoch)):
            yield [mse_loss(self.network(batch.inputs, batch.noise).outputs, batch.targets)]

    def validate(self, epoch: int) -> dict[str, float]:
        """Stops once the criterion is out of reach, except at the cap. Hard trials come first."""
        criterion, seen, errors, loss = self.condition.criterion, 0, 0, 0.0
        for batch in self.held_out:
            outputs = self.network(batch.inputs, batch.noise).outputs
            seen += len(batch.choices)
            errors += int((~correct(outputs, batch.choices, self.condition.task)).sum())
            loss += mse_loss(outputs, batch.targets).item() * len(batch.choices)
            if criterion.measure == "loss":
                within_reach = loss <= criterion.loss * criterion.trials
            else:
                within_reach = (
                    100 * (criterion.trials - errors) >= criterion.accuracy * criterion.trials
                )
            if not within_reach and epoch < self.epochs:
                break
        return {
            "updates": self.checks[epoch],
            "validation_loss": loss / seen,
            "validation_accuracy": 100 * (1 - errors / seen),
            "done": within_reach,
        }
