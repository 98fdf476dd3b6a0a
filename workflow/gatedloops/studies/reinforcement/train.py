"""Training one agent in one environment."""

import pandas as pd

import gatedloops.tasks.environments  # noqa: F401
from gatedloops.models.architecture import Architecture
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.training.actor_critic import MEASURES, ActorCritic
from gatedloops.training.cards import require
from gatedloops.training.loop import fit
from gatedloops.training.network_files import save_network
from gatedloops.training.optimiser import Device
from gatedloops.training.own_code import isolated, resolve, vetted
from gatedloops.training.reward import Training
from gatedloops.training.rollouts import Player


def train(
    run: Workspace,
    coupling: str,
    architecture: Architecture,
    training: Training,
    source: str,
    device: Device,
) -> Tables:
    """Leaves the network in final.safetensors. `source` pins a user's environment."""
    with isolated(run.seed, coupling):
        player = Player(training.environment, training.optimiser.batch_size, source)
        sizes = player.inputs, player.actions + 1
        network = vetted(
            GatedCircuit(*sizes, resolve(coupling), architecture, seed=run.seed), coupling
        )
        problem = ActorCritic(network.to(require(device)), player, training, run.seed)
        history = pd.DataFrame(fit(problem, training.optimiser, run.folder / ".checkpoint").history)
    save_network(network, run.folder / "final.safetensors", seed=run.seed)
    score = history[training.goal.column]
    outcome = history[["updates", "episodes"]].assign(
        converged=history.done, score=score, skipped_updates=history.skipped_updates.sum()
    )
    learning = history[MEASURES[:4]].assign(score=score)
    return {"outcome": outcome.tail(1), "learning": learning}
