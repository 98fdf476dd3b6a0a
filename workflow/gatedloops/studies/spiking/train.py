"""Training one spiking network. A network for MNIST is left in final.safetensors."""

import logging

import pandas as pd
import torch
from torch import nn

from gatedloops.models.spiking import Stdp
from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.spiking.condition import SpikingCondition
from gatedloops.studies.spiking.supervised import Supervised
from gatedloops.studies.spiking.unsupervised import Unsupervised
from gatedloops.training import checkpoints, weights
from gatedloops.training.cards import require
from gatedloops.training.labels import Vote
from gatedloops.training.loop import fit
from gatedloops.training.optimiser import Device, Optimiser

log = logging.getLogger(__name__)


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
    """The line task takes seconds, so only MNIST has checkpoints."""
    learner, path = Unsupervised(run, condition, rule, vote), run.folder / ".checkpoint"
    labels = {"labels": torch.from_numpy(learner.labels.of_unit)}
    history = checkpoints.resume(path, learner.network, labels).history
    for epoch in range(len(history) + 1, epochs + 1):
        learner.learn(epoch)
        history.append({"epoch": epoch, "accuracy": (accuracy := float(learner.accuracy(epoch)))})
        if condition.task == "mnist":
            checkpoints.save(path, learner.network, labels, checkpoints.Progress({}, 0, history))
            log.info(f"STDP seed {run.seed}: epoch {epoch}/{epochs}, test {accuracy:.1f} %")
    _keep(run, condition, learner.network, labels=learner.labels.of_unit.tolist())
    return {"learning": pd.DataFrame(history)}


def _keep(run: Workspace, condition: SpikingCondition, model: nn.Module, **notes: object) -> None:
    if condition.task == "mnist":
        description = {"condition": condition.model_dump(), "seed": run.seed, **notes}
        weights.save(run.folder / "final.safetensors", model.state_dict(), description)
