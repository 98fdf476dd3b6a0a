"""Training one small network to integrate."""

from collections.abc import Iterator

import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, linear

from gatedloops import user_code
from gatedloops.analysis.scores import percent
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.integration.condition import Protocol
from gatedloops.tasks.integration import draw_sequences
from gatedloops.training.cards import require
from gatedloops.training.loop import Problem, fit
from gatedloops.training.network_files import save_network
from gatedloops.training.optimiser import Device
from gatedloops.training.own_code import isolated, resolve, vetted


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
        task = protocol.task
        training = draw_sequences(task, protocol.training_sequences, stream(seed, "sequences"))
        self.inputs, self.labels = (torch.from_numpy(x).to(device) for x in training[:2])
        self.tests = {
            length: draw_sequences(
                task.model_copy(update={"length": length}),
                protocol.test_sequences,
                stream(seed, "test", length),
            )
            for length in sorted({task.length, *protocol.test_lengths})
        }
        with torch.no_grad():
            self.centre = self.network(self.inputs).rates[-1].mean(0) * protocol.centred_readout

    def scores(self, inputs: Tensor) -> Tensor:
        last = self.network(inputs).rates[-1]
        return linear(last - self.centre, self.network.w_out, self.network.output_bias)

    def updates(self, epoch: int) -> Iterator[Tensor]:
        user_code.reseed(rng := stream(self.seed, "training", epoch))
        order = torch.from_numpy(rng.permutation(len(self.labels)))
        size = self.protocol.optimiser.batch_size
        for inputs, labels in zip(
            self.inputs[:, order].split(size, 1), self.labels[order].split(size), strict=True
        ):
            yield cross_entropy(self.scores(inputs), labels)

    def validate(self, epoch: int) -> dict[str, float]:
        row = {}
        for length, (inputs, labels, _) in self.tests.items():
            scores = self.scores(torch.from_numpy(inputs).to(self.device)).cpu()
            row[f"accuracy_{length}"] = percent(scores.argmax(1).numpy() == labels)
            if length == self.protocol.task.length:
                row["validation_loss"] = cross_entropy(scores, torch.from_numpy(labels)).item()
                row["validation_accuracy"] = row[f"accuracy_{length}"]
        return row


def train(run: Workspace, protocol: Protocol, coupling: str, device: Device) -> Tables:
    """Leaves the last epoch's network in final.safetensors."""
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
    goal = ideal[protocol.task.length]
    reached = history.epoch[history.validation_accuracy >= goal - protocol.margin]
    outcome = {
        "epochs": min(reached, default=len(history)),
        "converged": len(reached) > 0,
        "accuracy": history.validation_accuracy.iloc[-1],
        "ideal_accuracy": goal,
    }
    plateau = learning[learning.epoch == len(history)].drop(columns=["epoch", "training_loss"])
    return {"outcome": pd.DataFrame([outcome]), "learning": learning, "plateau": plateau}
