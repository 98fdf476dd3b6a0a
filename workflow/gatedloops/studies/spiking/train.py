"""Training one spiking network. A network for MNIST is left in final.safetensors."""

from collections.abc import Sequence
from typing import Self

import pandas as pd
import torch
from torch import nn

from gatedloops.models.spiking import Stdp
from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.spiking.condition import SpikingCondition
from gatedloops.studies.spiking.supervised import Supervised
from gatedloops.studies.spiking.unsupervised import Unsupervised
from gatedloops.training import weights
from gatedloops.training.cards import require
from gatedloops.training.labels import Vote
from gatedloops.training.loop import Learner, Row, fit, train
from gatedloops.training.optimiser import Device, Optimiser


def by_bptt(
    run: Workspace, condition: SpikingCondition, optimiser: Optimiser, device: Device
) -> Tables:
    """Epoch 0 is the untrained network."""
    problem = Supervised(run, condition, optimiser, require(device))
    untrained = {"epoch": 0, **problem.validate(0), "skipped_updates": 0}
    history = pd.DataFrame(
        [untrained, *fit(problem, optimiser, run.folder / ".checkpoint").history]
    )
    _keep(run, condition, problem.model)
    curve = history[["epoch", "skipped_updates"]].assign(accuracy=history.validation_accuracy)
    return {"learning": curve.assign(learning_rate=optimiser.learning_rate)}


def at_best_rate(
    run: Workspace, condition: SpikingCondition, optimiser: Optimiser, device: Device
) -> Tables:
    """At the rate with the best mean accuracy over the epochs of the parents, which are pilots."""
    pilots = pd.concat(read_table(folder / "learning.csv") for folder in run.parents.values())
    best = pilots[pilots.epoch > 0].groupby("learning_rate").accuracy.mean().idxmax()
    return by_bptt(run, condition, optimiser.model_copy(update={"learning_rate": best}), device)


def by_stdp(
    run: Workspace, condition: SpikingCondition, rule: Stdp, vote: Vote, epochs: int
) -> Tables:
    layer = Unsupervised(run, condition, rule, vote)
    (progress,) = train([_Plastic(layer, epochs)], [run.folder / ".checkpoint"])
    _keep(run, condition, layer.network, labels=layer.labels.of_unit.tolist())
    return {"learning": pd.DataFrame(progress.history)}


class _Plastic(Learner):
    def __init__(self, layer: Unsupervised, epochs: int) -> None:
        self.layer, self.model, self.epochs = layer, layer.network, epochs
        self.name = f"STDP seed {layer.seed}"
        self.state = {"labels": torch.from_numpy(layer.labels.of_unit)}

    @classmethod
    def learn(cls, learners: Sequence[Self], epoch: int) -> list[Row]:
        for each in learners:
            each.layer.learn(epoch)
        return [{} for _ in learners]

    def validate(self, epoch: int) -> Row:
        return {"accuracy": float(self.layer.accuracy(epoch))}

    def describe(self, row: Row) -> str:
        return f"test {row['accuracy']:.1f} %"


def _keep(run: Workspace, condition: SpikingCondition, model: nn.Module, **notes: object) -> None:
    if condition.task == "mnist":
        description = {"condition": condition.model_dump(), "seed": run.seed, **notes}
        weights.save(run.folder / "final.safetensors", model.state_dict(), description)
