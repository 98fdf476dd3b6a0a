"""Training networks on one cognitive task."""

from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.cognitive.condition import CognitiveCondition
from gatedloops.studies.cognitive.learner import Learner
from gatedloops.training.cards import require
from gatedloops.training.optimiser import Device
from gatedloops.training.trials import learn


def train(
    runs: list[Workspace], condition: CognitiveCondition, keep: bool, device: Device
) -> list[Tables]:
    return learn(runs, [Learner(condition, run.seed, require(device)) for run in runs], keep)
