"""Training three-area circuits on both kinds of trial, until they master the hardest."""

from functools import partial

from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.pulvinar.circuit import build
from gatedloops.studies.pulvinar.condition import PulvinarCondition
from gatedloops.tasks.selection import draw_hardest, draw_trials
from gatedloops.training.cards import require
from gatedloops.training.optimiser import Device
from gatedloops.training.trials import TrialLearner, learn


def train(runs: list[Workspace], condition: PulvinarCondition, device: Device) -> list[Tables]:
    task = condition.task

    def learner(run: Workspace) -> TrialLearner:
        return TrialLearner(
            build(condition, run.seed).to(require(device)),
            partial(draw_trials, task),
            task.period("response"),
            condition,
            run.seed,
            examine=partial(draw_hardest, task),
        )

    return learn(runs, learner, keep=True, coupling=condition.coupling)
