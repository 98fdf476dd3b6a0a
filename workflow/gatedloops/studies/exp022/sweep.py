"""What a sweep can choose for a classifier whose rhythm is measured too."""

from gatedloops.models.conductance.circuit import LoopStrength
from gatedloops.studies.arms import ACCURACY, E_RATE, PEAK, Arm, Outcome
from gatedloops.studies.design import Table
from gatedloops.studies.exp022.settings import Exp022
from gatedloops.studies.ping.sweep import CLASSIFIER_KEYS
from gatedloops.training.optimiser import Device


class RhythmArm(Arm):
    keys = ("band_hz",)
    base_keys = CLASSIFIER_KEYS

    loop_strength: LoopStrength = 1
    trainable_loop: bool = False

    def outcome(self, study: Exp022, device: Device) -> Outcome:
        trained = (
            study.base.training(self.loop_strength, seed, device, self.trainable_loop)
            for seed in study.seed_list
        )
        runs = list(map(study.measurement, trained))
        return Outcome(Table("scores", runs), [ACCURACY, E_RATE, PEAK])


ARM = RhythmArm
