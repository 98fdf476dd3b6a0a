"""What a sweep can choose for the three-area circuit."""

from gatedloops.studies.arms import UPDATES, Arm, Outcome
from gatedloops.studies.design import Table
from gatedloops.studies.pulvinar.settings import Pulvinar
from gatedloops.training.couplings import CouplingName
from gatedloops.training.optimiser import Device


class PulvinarArm(Arm):
    keys = ("task", "anatomy", "course")

    coupling: CouplingName = "multiplicative"

    def outcome(self, study: Pulvinar, device: Device) -> Outcome:
        return Outcome(Table("outcome", study.training(device, self.coupling, None)), [UPDATES])


ARM = PulvinarArm
