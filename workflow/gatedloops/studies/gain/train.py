"""Training at a given initial gain: on a cognitive task, from reward, and on MNIST."""

from collections.abc import Sequence

import pandas as pd
import torch

import gatedloops.tasks.environments  # noqa: F401
from gatedloops.models.architecture import Architecture
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.gain.network import probe, with_gain
from gatedloops.studies.spiking.condition import SpikingCondition
from gatedloops.studies.spiking.supervised import Supervised
from gatedloops.training.actor_critic import ActorCritic
from gatedloops.training.cards import require
from gatedloops.training.cognitive import CognitiveLearner, build
from gatedloops.training.course import CognitiveCondition
from gatedloops.training.loop import Row, fit
from gatedloops.training.optimiser import Device, Optimiser
from gatedloops.training.own_code import isolated
from gatedloops.training.reward import Training
from gatedloops.training.rollouts import Player
from gatedloops.training.trials import outcome


def cognitive(
    run: Workspace,
    condition: CognitiveCondition,
    gain: float,
    device: Device,
    probe_updates: Sequence[int] = (),
) -> Tables:
    """With `probe_updates`, probes the network at the start and at the first check after each."""
    with isolated(run.seed, condition.pinned_coupling):
        learner = _Probed(condition, run.seed, require(device), gain, probe_updates)
        start = [{"after": 0, **probe(learner)}] if probe_updates else []
        progress = fit(learner, condition.optimiser, run.folder / ".checkpoint")
    rate, probes = condition.optimiser.learning_rate, [r.get("probe") for r in progress.history]
    result = outcome(progress, condition.criterion.held_checks).assign(
        gain=gain, learning_rate=rate
    )
    if not probe_updates:
        return {"outcome": result}
    probed = pd.DataFrame([*start, *filter(None, probes)])
    return {"outcome": result, "probes": result.merge(probed, "cross")}


def tuned(
    run: Workspace,
    condition: CognitiveCondition,
    gain_factor: float,
    rate_factor: float,
    device: Device,
) -> Tables:
    """At these multiples of the gain and the learning rate that the parent `search` chose."""
    (best,) = read_table(run.parents["search"] / "grid.csv").query("best").itertuples()
    rate = {"learning_rate": rate_factor * best.learning_rate}
    changed = condition.model_copy(
        update={"optimiser": condition.optimiser.model_copy(update=rate)}
    )
    return cognitive(run, changed, gain_factor * best.gain, device)


def rewarded(
    run: Workspace,
    coupling: str,
    gain: float,
    architecture: Architecture,
    training: Training,
    device: Device,
) -> Tables:
    player = Player(training.environment, training.optimiser.batch_size)
    network = GatedCircuit(player.inputs, player.actions + 1, coupling, architecture, seed=run.seed)
    problem = ActorCritic(with_gain(network, gain).to(require(device)), player, training, run.seed)
    last = fit(problem, training.optimiser, run.folder / ".checkpoint").history[-1]
    return {"outcome": pd.DataFrame([{"updates": last["updates"], "converged": last["done"]}])}


def mnist(
    run: Workspace, condition: SpikingCondition, gain: float, optimiser: Optimiser, device: Device
) -> Tables:
    """The accuracy is the mean over epochs, so it rises with the speed of learning."""
    problem = Supervised(run, condition, optimiser, require(device))
    problem.classifier.layer.w.data.mul_(gain)
    history = pd.DataFrame(fit(problem, optimiser, run.folder / ".checkpoint").history)
    return {"outcome": pd.DataFrame([{"accuracy": history.validation_accuracy.mean()}])}


class _Probed(CognitiveLearner):
    def __init__(
        self,
        condition: CognitiveCondition,
        seed: int,
        device: torch.device,
        gain: float,
        updates: Sequence[int],
    ) -> None:
        network = build(condition, seed)
        assert isinstance(network, GatedCircuit)
        super().__init__(condition, seed, device, with_gain(network, gain))
        self.probe_updates = updates

    def validate(self, epoch: int) -> Row:
        row: Row = dict(super().validate(epoch))
        for after in self.probe_updates:
            if self.checks[epoch - 1] < after <= self.checks[epoch]:
                row["probe"] = {"after": after, **probe(self)}
        return row
