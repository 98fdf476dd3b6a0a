"""Trained integrators across a pause: their accuracy, recurrent drive and stability."""

import numpy as np
import pandas as pd
import torch

from gatedloops.analysis.scores import percent
from gatedloops.analysis.stability import largest_exponent, mean_log_radius, step_jacobian
from gatedloops.models.architecture import Architecture
from gatedloops.models.couplings import ACTIVATIONS
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.tasks.integration import draw_sequences
from gatedloops.tasks.protocol import IntegrationTask
from gatedloops.training.gated_files import load_final

_STABILITY_SEQUENCES = 20


@torch.no_grad()
def delays(run: Workspace, task: IntegrationTask, steps: list[int], sequences: int) -> Tables:
    """Accuracy after a pause of noise or of silence. The evidence is the same for all pauses."""
    network, rows = load_final(run.parents["network"]), []
    for pause in ("noise", "silence"):
        for delay in steps:
            rng = stream(run.seed, "pause")
            inputs, labels, _ = draw_sequences(task, sequences, rng, delay, pause == "silence")
            answers = network(torch.from_numpy(inputs)).outputs[-1].argmax(1).numpy()
            rows.append({"pause": pause, "delay": delay, "accuracy": percent(answers == labels)})
    return {"delays": pd.DataFrame(rows)}


def internals(run: Workspace, task: IntegrationTask, delay: int, sequences: int) -> Tables:
    """The variance of Γ over units and the pause's steps, the exponents, and what t-SNE embeds."""
    return _internals(load_final(run.parents["network"]), task, delay, sequences, run.seed)


def planted(run: Workspace, task: IntegrationTask, delay: int, alpha: float, gain: float) -> Tables:
    """The same for a linear network with W = g I, where g is within 0.05 of `gain`."""
    design = Architecture(units=3, feedback_units=1, activation="linear", alpha=alpha)
    network = GatedCircuit(1, 2, "vanilla", design, seed=run.seed).requires_grad_(False)
    own = gain + stream(run.seed, "gain").uniform(-0.05, 0.05)
    network.w.copy_(own * torch.eye(design.units))
    network.w_in.fill_(1)
    tables = _internals(network, task, delay, _STABILITY_SEQUENCES, run.seed)
    measures = tables["measures"]
    measures["exponent_error"] = (measures.exponent - np.log(1 - alpha + alpha * own)).abs()
    return tables


@torch.no_grad()
def _internals(
    network: GatedCircuit, task: IntegrationTask, delay: int, sequences: int, seed: int
) -> Tables:
    pause = slice(task.length // 2, task.length // 2 + delay)
    inputs, labels, _ = draw_sequences(task, sequences, stream(seed, "pause"), delay)
    outputs, rates, states = network(torch.from_numpy(inputs))
    drive = network.recurrent_drive(rates[pause], network.weights())
    jacobians = step_jacobian(network, states[:, :_STABILITY_SEQUENCES]).double()
    measures = {
        "accuracy": percent(outputs[-1].argmax(1).numpy() == labels),
        "drive_variance": drive.var((0, 2)).mean().item(),
        "exponent": mean_log_radius(jacobians),
        "qr_exponent": largest_exponent(jacobians),
    }
    same_for_all = draw_sequences(task, 1, stream(0, "embedding"), delay).inputs
    _, rates, states = network(torch.from_numpy(same_for_all))
    return {
        "measures": pd.DataFrame([measures]),
        "trajectory": _features(rates[pause]),
        "jacobian": _features(step_jacobian(network, states)),
    }


@torch.no_grad()
def initial_variance(
    run: Workspace, architecture: Architecture, coupling: str, draws: int
) -> Tables:
    """Supplementary Note 4: the variance of Γ at x = 0, over draws of the initial weights."""
    rates = ACTIVATIONS[architecture.activation](torch.zeros(1, architecture.units))
    drives = []
    for seed in stream(run.seed, "draws").integers(2**31, size=draws).tolist():
        network = GatedCircuit(1, 2, coupling, architecture, seed=seed)
        drives.append(network.recurrent_drive(rates, network.weights()))
    return {"variance": pd.DataFrame({"drive_variance": [torch.cat(drives).var().item()]})}


def _features(values: torch.Tensor) -> pd.DataFrame:
    return pd.DataFrame({"feature": np.arange(values.numel()), "value": values.flatten().numpy()})
