"""Training one PFC-MD circuit through switches of its task's rule."""

import math
from typing import Any

import pandas as pd

import gatedloops.tasks.environments  # noqa: F401
from gatedloops.models.architecture import Architecture, Dale
from gatedloops.models.gated.dale import dale_circuit
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.tasks.cognitive import OUTPUTS, draw_trials
from gatedloops.tasks.protocol import CognitiveTask
from gatedloops.training.actor_critic import MEASURES, ActorCritic
from gatedloops.training.cards import require
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.course import CognitiveCondition
from gatedloops.training.loop import fit, streak
from gatedloops.training.network_files import save_network
from gatedloops.training.optimiser import Device
from gatedloops.training.own_code import isolated, resolve, vetted
from gatedloops.training.reward import Training
from gatedloops.training.rollouts import Player
from gatedloops.training.trials import outcome


def build(
    task: CognitiveTask, outputs: int, coupling: str, design: Architecture, dale: Dale, seed: int
) -> GatedCircuit:
    inputs = draw_trials(task, 1, stream(seed, "shape")).inputs.shape[2]
    network = dale_circuit(inputs, outputs, resolve(coupling), design, dale, seed=seed)
    return vetted(network, coupling)


def supervised(
    run: Workspace, blocks: dict[str, CognitiveCondition], dale: Dale, device: Device
) -> Tables:
    """A network that fails one block has nothing to switch from, and has no time in the rest."""
    first = next(iter(blocks.values()))
    with isolated(run.seed, first.pinned_coupling):
        network = build(
            first.task, OUTPUTS, first.pinned_coupling, first.architecture, dale, run.seed
        )
        rows: list[dict[str, Any]] = []
        for index, (block, condition) in enumerate(blocks.items()):
            row: dict[str, Any] = {"converged": False, "skipped_updates": 0}
            if not rows or rows[-1]["converged"]:
                learner = CognitiveLearner(condition, run.seed, require(device), network, block)
                progress = fit(learner, condition.optimiser, run.folder / f".block{index}")
                row = dict(outcome(progress, learner.held_epochs).iloc[0])
            trials = row.get("updates", math.nan) * condition.optimiser.batch_size
            rows.append(row | {"block": block, "trials": trials})
    save_network(network, run.folder / "final.safetensors", seed=run.seed)
    columns = ["block", "updates", "trials", "converged", "skipped_updates"]
    return {"outcome": pd.DataFrame(rows, columns=columns)}


def rewarded(
    run: Workspace,
    blocks: list[Training],
    coupling: str,
    architecture: Architecture,
    dale: Dale,
    held_windows: int,
    device: Device,
) -> Tables:
    """The rule is switched only once the goal before has held for `held_windows` in a row."""
    task = CognitiveTask(**blocks[0].environment.arguments["task"])
    with isolated(run.seed, coupling):
        network = build(task, OUTPUTS + 1, coupling, architecture, dale, run.seed).to(
            require(device)
        )
        windows = []
        for index, training in enumerate(blocks):
            player = Player(training.environment, training.optimiser.batch_size)
            problem = ActorCritic(network, player, training, run.seed, index)
            problem.held_epochs = held_windows
            history = fit(problem, training.optimiser, run.folder / f".block{index}").history
            windows += [{**row, "block": index} for row in history]
            if streak(history) < held_windows:
                break
    save_network(network, run.folder / "final.safetensors", seed=run.seed)
    return {"learning": pd.DataFrame(windows)[["block", *MEASURES, "done", "skipped_updates"]]}
