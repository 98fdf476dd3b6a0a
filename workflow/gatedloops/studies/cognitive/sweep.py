"""What a sweep can choose on the cognitive tasks."""

from gatedloops.studies.arms import UPDATES, Arm, Outcome, require_one_of
from gatedloops.studies.cognitive.grid import Grid
from gatedloops.studies.cognitive.settings import Cognitive, CouplingOrGru
from gatedloops.studies.design import Table
from gatedloops.training.optimiser import Device


class CognitiveArm(Arm):
    keys = ("tasks", "architecture", "optimiser", "loss", "weight_penalty", "criterion")

    task: str = "mante"
    coupling: CouplingOrGru = "multiplicative"

    def outcome(self, study: Cognitive, device: Device) -> Outcome:
        require_one_of("task", self.task, study.tasks)
        grid = Grid(study.condition, study.seed_list, device, study.probes.snapshot_updates)
        return Outcome(Table("outcome", grid.runs([self.task], [self.coupling])), [UPDATES])


ARM = CognitiveArm
