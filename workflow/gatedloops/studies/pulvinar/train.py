"""Training three-area circuits on both kinds of trial, until they master the hardest."""

from functools import partial

from gatedloops.learning.cards import require
from gatedloops.learning.optimiser import Device
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.pulvinar.circuit import build
from gatedloops.studies.pulvinar.condition import Condition
from gatedloops.studies.trials import TrialLearner, learn
from gatedloops.tasks.selection import draw_hardest, draw_trials


def train(runs: list[Workspace], condition: Condition, device: Device) -> list[Tables]:
    task = condition.task
    learners = [
        TrialLearner(
            build(condition, run.seed).to(require(device)),
            partial(draw_trials, task),
            task.period("response"),
            condition,
            run.seed,
            examine=partial(draw_hardest, task),
        )
        for run in runs
    ]
    return learn(runs, learners, keep=True)
