"""Training networks on one cognitive task."""

from gatedloops.learning.cards import require
from gatedloops.learning.optimiser import Device
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.cognitive.condition import Condition
from gatedloops.studies.cognitive.learner import Learner
from gatedloops.studies.trials import learn


def train(runs: list[Workspace], condition: Condition, keep: bool, device: Device) -> list[Tables]:
    return learn(runs, [Learner(condition, run.seed, require(device)) for run in runs], keep)
