"""Training one network on one cognitive task."""

import pandas as pd

from gatedloops.learning.gated_files import save_gated
from gatedloops.learning.loop import fit, require
from gatedloops.learning.optimiser import Device
from gatedloops.models.gated import GatedCircuit
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.cognitive.condition import Condition
from gatedloops.studies.cognitive.learner import Learner


def train(run: Workspace, condition: Condition, keep: bool, device: Device) -> Tables:
    """With `keep`, leaves the network in final.safetensors."""
    learner = Learner(condition, run.seed, require(device))
    history = fit(learner, condition.optimiser, run.folder / ".checkpoint").history
    if keep and isinstance(learner.network, GatedCircuit):
        save_gated(learner.network, run.folder / "final.safetensors", seed=run.seed)
    outcome = {
        "updates": history[-1]["updates"],
        "converged": history[-1]["done"],
        "accuracy": history[-1]["validation_accuracy"],
        "loss": history[-1]["validation_loss"],
        "skipped_updates": sum(row["skipped_updates"] for row in history),
    }
    return {"outcome": pd.DataFrame([outcome])}
