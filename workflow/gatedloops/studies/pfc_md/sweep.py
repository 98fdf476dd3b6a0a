"""What a sweep can choose for the PFC-MD circuit."""

from typing import Literal

from gatedloops.errors import InputError
from gatedloops.studies.arms import UPDATES, Arm, Measure, Outcome
from gatedloops.studies.design import Table
from gatedloops.studies.pfc_md.settings import PfcMd, TaskName
from gatedloops.tasks.protocol import Chance
from gatedloops.training.couplings import CouplingName
from gatedloops.training.optimiser import Device


class PfcMdArm(Arm):
    """Supervised learning is measured in one `block`. `task` and `probability` are for reward."""

    keys = ("tasks", "architecture", "dale", "supervised", "rewarded")

    coupling: CouplingName = "multiplicative"
    learning: Literal["supervised", "rewarded"] = "supervised"
    block: Literal["context 1", "context 2", "context 1′"] = "context 2"
    task: TaskName = "cued"
    probability: Chance = 1

    def outcome(self, study: PfcMd, device: Device) -> Outcome:
        if self.learning == "supervised":
            if rewarded := sorted(self.model_fields_set & {"task", "probability"}):
                raise InputError(f"{rewarded[0]} needs learning: rewarded")
            runs = [study.contexts(self.coupling, seed, device) for seed in study.seed_list]
            return Outcome(Table("outcome", runs), [UPDATES], {"block": self.block})
        chosen = self.task, self.probability, self.coupling
        runs = [study.switching(*chosen, seed, device) for seed in study.seed_list]
        latency = Measure("latency", "Trials to switch", "switched")
        return Outcome(study.switches(runs), [UPDATES, latency])


ARM = PfcMdArm
