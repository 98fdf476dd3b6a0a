"""What a sweep can choose among the ways of lowering the E rate."""

from typing import Annotated, Literal

from pydantic import Field

from gatedloops.models.conductance.circuit import LoopStrength
from gatedloops.studies.arms import ACCURACY, E_RATE, Arm, Measure, Outcome
from gatedloops.studies.design import Run, Table
from gatedloops.studies.ping.sweep import CLASSIFIER_KEYS
from gatedloops.studies.ping_controls.kinds import Kind
from gatedloops.studies.ping_controls.settings import PingControls
from gatedloops.training.optimiser import Device


class SuppressionArm(Arm):
    keys = ("tolerance_percent", "band_hz", "training_images", "refit", "fine_tuning")
    base_keys = CLASSIFIER_KEYS

    suppression: Kind = "loop"
    loop_strength: Annotated[LoopStrength, Field(gt=0)] = 1
    retraining: Literal["none", "readout", "full"] = "none"

    def outcome(self, study: PingControls, device: Device) -> Outcome:
        def run(seed: int) -> Run:
            match = study.match(study.base.training(0.0, seed, device), self.loop_strength)
            if self.retraining == "full":
                return study.fine_tuned(match, self.suppression, device)
            return study.refitted(match) if self.retraining == "readout" else study.test(match)

        measures = [ACCURACY, E_RATE, Measure("rhythmicity", "Rhythmicity")]
        table = Table("scores", list(map(run, study.seed_list)))
        return Outcome(table, measures, {"suppression": self.suppression})


ARM = SuppressionArm
