"""Training one small network to integrate."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import linear

from gatedloops import user_code
from gatedloops.analysis.scores import percent
from gatedloops.models.gated.direct import Direct
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.simd.lanes import Floats
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.integration.condition import Protocol
from gatedloops.tasks.integration import draw_sequences, leaky_answers
from gatedloops.training.cards import require
from gatedloops.training.descent import Loss
from gatedloops.training.loop import Problem, fit
from gatedloops.training.losses import CrossEntropy, SquaredError
from gatedloops.training.network_files import save_network
from gatedloops.training.optimiser import Device
from gatedloops.training.own_code import isolated, resolve, vetted
from gatedloops.training.trial_kernel import Drill

_TARGETS = np.eye(2, dtype=np.float32)


def build(protocol: Protocol, coupling: str, seed: int) -> GatedCircuit:
    network = GatedCircuit(1, 2, resolve(coupling), protocol.architecture, seed=seed)
    network.w_in.requires_grad_(False).fill_(1)
    return vetted(network, coupling)


class Integration(Problem):
    """The readout learns on rates less `centre`, their mean before training.

    That only changes how its bias is written. Without it, the offset of the sigmoid swamps the
    signal in the readout's gradient.
    """

    def __init__(self, protocol: Protocol, coupling: str, seed: int, device: torch.device) -> None:
        self.protocol, self.seed, self.device = protocol, seed, device
        self.model = self.network = build(protocol, coupling, seed).to(device)
        self.name, self.epochs = f"{coupling} integration, seed {seed}", protocol.optimiser.epochs
        self.penalties = dict.fromkeys((self.model.w, self.model.w_out), protocol.weight_penalty)
        task = protocol.task
        training = draw_sequences(task, protocol.training_sequences, stream(seed, "sequences"))
        self.inputs, self.targets = training.inputs, _TARGETS[training.labels]
        self.loss: SquaredError | CrossEntropy = SquaredError(torch.ones(1, 1, 2, device=device))
        if protocol.loss == "cross_entropy":
            self.loss = CrossEntropy(slice(None))
        self.tests = {
            length: draw_sequences(
                task.model_copy(update={"length": length}),
                protocol.test_sequences,
                stream(seed, "test", length),
            )
            for length in sorted({task.length, *protocol.test_lengths})
        }
        with torch.no_grad():
            self.centre = self.last_rates(self.inputs).mean(0) * protocol.centred_readout

    @cached_property
    def direct(self) -> Direct | None:
        if direct := self.network.direct():
            direct.centre_readout(self.centre)
        return direct

    def last_rates(self, inputs: Floats) -> Tensor:
        rates: Tensor = self.network(torch.from_numpy(inputs).to(self.device)).rates
        return rates[-1]

    def scores(self, inputs: Floats) -> Tensor:
        return linear(
            self.last_rates(inputs) - self.centre, self.network.w_out, self.network.output_bias
        )

    def updates(self, epoch: int) -> Iterator[Loss]:
        """The loss is at the last step."""
        (inputs, targets), size = self._shuffled(epoch), self.protocol.optimiser.batch_size
        for first in range(0, inputs.shape[1], size):
            own = slice(first, first + size)
            wanted = torch.from_numpy(targets[:, own]).to(self.device)
            yield self.loss(self.scores(inputs[:, own].copy())[None], wanted)

    def directly(self, epoch: int) -> list[float] | None:
        if self.direct is None:
            return None
        size = self.protocol.optimiser.batch_size
        return Drill(self.direct, self.loss).descend(self.descent, *self._shuffled(epoch), size)

    def _shuffled(self, epoch: int) -> tuple[Floats, Floats]:
        user_code.reseed(rng := stream(self.seed, "training", epoch))
        order = rng.permutation(len(self.targets))
        return self.inputs.take(order, 1), self.targets[None, order]

    def validate(self, epoch: int) -> dict[str, float]:
        row = {}
        for length, (inputs, labels, _) in self.tests.items():
            if self.direct is None:
                scores = self.scores(inputs)
            else:
                scores = torch.from_numpy(self.direct.forward(inputs, taped=False)[-1])
            row[f"accuracy_{length}"] = percent(scores.argmax(1).cpu().numpy() == labels)
            if length == self.protocol.task.length:
                targets = torch.from_numpy(_TARGETS[labels]).to(scores)
                row["validation_loss"] = self.loss(scores[None], targets[None]).item()
                row["validation_accuracy"] = row[f"accuracy_{length}"]
        return row


def time_to_hold(passed: list[bool], needed: int) -> dict[str, int | bool]:
    """The first of so many passes in a row. A streak that is cut off is censored at its start."""
    for first in range(len(passed)):
        if all(window := passed[first : first + needed]):
            return {"epochs": first + 1, "converged": len(window) == needed}
    return {"epochs": len(passed), "converged": False}


def train(run: Workspace, protocol: Protocol, coupling: str, device: Device) -> Tables:
    """Leaves the last epoch's network in final.safetensors. The plateau is the last tenth."""
    with isolated(run.seed, coupling):
        problem = Integration(protocol, coupling, run.seed, require(device))
        history = pd.DataFrame(fit(problem, protocol.optimiser, run.folder / ".checkpoint").history)
    network = problem.network
    with torch.no_grad():
        network.output_bias.sub_(network.w_out @ problem.centre)
    save_network(network, run.folder / "final.safetensors", seed=run.seed)
    ideal = {length: percent(test.ideal == test.labels) for length, test in problem.tests.items()}
    learning = pd.concat(
        history[["epoch", "training_loss"]].assign(
            length=length, accuracy=history[f"accuracy_{length}"], ideal_accuracy=ideal[length]
        )
        for length in problem.tests
    )
    usual = problem.tests[protocol.task.length]
    goal = percent(leaky_answers(usual.inputs, protocol.architecture.alpha) == usual.labels)
    within = history.validation_accuracy >= goal - protocol.margin
    outcome = {
        **time_to_hold(within.tolist(), protocol.held_epochs),
        "accuracy": history.validation_accuracy.iloc[-1],
        "ideal_accuracy": ideal[protocol.task.length],
        "leaky_accuracy": goal,
        "skipped_updates": history.skipped_updates.sum(),
    }
    late = learning[learning.epoch > 0.9 * len(history)]
    plateau = late.groupby("length", as_index=False)[["accuracy", "ideal_accuracy"]].mean()
    return {"outcome": pd.DataFrame([outcome]), "learning": learning, "plateau": plateau}
