"""Training one network on one cognitive task."""

from gatedloops.learning.gated_files import save_gated
from gatedloops.learning.loop import fit, require
from gatedloops.learning.optimiser import Device
from gatedloops.models.gated import GatedCircuit
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.cognitive.condition import Condition
from gatedloops.studies.cognitive.learner import Learner
from gatedloops.studies.trials import outcome


def train(run: Workspace, condition: Condition, keep: bool, device: Device) -> Tables:
    """With `keep`, leaves the network in final.safetensors."""
    learner = Learner(condition, run.seed, require(device))
    progress = fit(learner, condition.optimiser, run.folder / ".checkpoint")
    if keep and isinstance(learner.network, GatedCircuit):
        save_gated(learner.network, run.folder / "final.safetensors", seed=run.seed)
    return {"outcome": outcome(progress)}
