"""What a sweep can choose for the classifiers."""

from typing import Literal

from gatedloops.models.conductance.circuit import LoopStrength
from gatedloops.studies.arms import ACCURACY, E_RATE, I_RATE, Arm, Outcome
from gatedloops.studies.design import Table
from gatedloops.studies.ping.settings import Ping
from gatedloops.training.optimiser import Device

CLASSIFIER_KEYS = ("images", "circuit", "readout", "task", "optimiser", "probes")


class ClassifierArm(Arm):
    """It trains at `loop_strength`, and is tested at `test_strength` if that is given."""

    keys = CLASSIFIER_KEYS

    loop_strength: LoopStrength = 1
    trainable_loop: bool = False
    test_strength: LoopStrength | None = None
    weights: Literal["best", "final"] = "best"

    def outcome(self, study: Ping, device: Device) -> Outcome:
        absorbed = [1.0] if self.trainable_loop else None  # by the loop's matrices
        strengths = absorbed if self.test_strength is None else [self.test_strength]
        trained = (
            study.training(self.loop_strength, seed, device, self.trainable_loop)
            for seed in study.seed_list
        )
        runs = [study.test(run, self.weights, strengths) for run in trained]
        return Outcome(Table("scores", runs), [ACCURACY, E_RATE, I_RATE])


ARM = ClassifierArm
