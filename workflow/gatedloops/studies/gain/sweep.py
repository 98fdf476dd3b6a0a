"""What a sweep can choose: the cognitive tasks' conditions, at any initial gain."""

from typing import Annotated

from pydantic import AfterValidator

from gatedloops.models.architecture import COUPLINGS
from gatedloops.studies.arms import UPDATES, Arm, Outcome, require_one_of
from gatedloops.studies.cognitive.sweep import CognitiveArm
from gatedloops.studies.design import Table
from gatedloops.studies.gain.settings import Gain, GateOrGain
from gatedloops.training.couplings import check_coupling
from gatedloops.training.optimiser import Device

Coupling = Annotated[str, AfterValidator(lambda name: check_coupling(name, COUPLINGS))]


class GainArm(Arm):
    base_keys = CognitiveArm.keys

    task: str = "mante"
    coupling: Coupling = "multiplicative"
    gain: Gain = 1

    def outcome(self, study: GateOrGain, device: Device) -> Outcome:
        require_one_of("task", self.task, study.base.tasks)
        chosen = self.task, self.coupling, self.gain
        runs = study.training(*chosen, study.seed_list, device)
        return Outcome(Table("outcome", runs), [UPDATES])


ARM = GainArm
