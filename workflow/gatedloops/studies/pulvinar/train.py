"""Training one three-area circuit on both kinds of trial, until it masters the hardest."""

from functools import partial

from gatedloops.learning.gated_files import save_gated
from gatedloops.learning.loop import fit, require
from gatedloops.learning.optimiser import Device
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.pulvinar.circuit import build
from gatedloops.studies.pulvinar.condition import Condition
from gatedloops.studies.trials import TrialLearner, outcome
from gatedloops.tasks.selection import draw_hardest, draw_trials


def train(run: Workspace, condition: Condition, device: Device) -> Tables:
    """Leaves the network in final.safetensors."""
    network, task = build(condition, run.seed).to(require(device)), condition.task
    learner = TrialLearner(
        network,
        partial(draw_trials, task),
        task.period("response"),
        condition,
        run.seed,
        examine=partial(draw_hardest, task),
    )
    progress = fit(learner, condition.optimiser, run.folder / ".checkpoint")
    save_gated(network, run.folder / "final.safetensors", seed=run.seed)
    return {"outcome": outcome(progress)}
