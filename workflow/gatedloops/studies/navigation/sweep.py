"""What a sweep can choose for the entorhinal-hippocampal circuit."""

from typing import Literal

from gatedloops.studies.arms import UPDATES, Arm, Measure, Outcome
from gatedloops.studies.navigation.settings import Navigating
from gatedloops.training.optimiser import Device


class NavigationArm(Arm):
    keys = (
        *("task", "areas", "optimiser", "weight_penalty", "rate_penalty"),
        *("updates", "test_paths", "goal"),
    )

    coupling: Literal["additive", "multiplicative"] = "multiplicative"

    def outcome(self, study: Navigating, device: Device) -> Outcome:
        runs = [study.training(device, self.coupling, seed) for seed in study.seed_list]
        return Outcome(study.outcomes(runs), [UPDATES, Measure("error_cm", "Final error (cm)")])


ARM = NavigationArm
