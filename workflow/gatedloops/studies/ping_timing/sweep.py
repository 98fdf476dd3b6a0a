"""What a sweep can choose among the replays."""

from typing import Literal

from gatedloops.studies.arms import ACCURACY, E_RATE, Arm, Outcome
from gatedloops.studies.design import Run, Table
from gatedloops.studies.ping.sweep import CLASSIFIER_KEYS
from gatedloops.studies.ping_timing.kinds import Jitter, Through
from gatedloops.studies.ping_timing.settings import Milliseconds, PingTiming
from gatedloops.training.optimiser import Device


class ReplayArm(Arm):
    keys = ("block_ms", "restored")
    base_keys = (*CLASSIFIER_KEYS, "trained_loop")

    jitter: Jitter = "cell"
    sigma_ms: Milliseconds = 14
    restored_by: Through | Literal["nothing"] = "nothing"
    retraining: Literal["none", "readout"] = "none"

    def outcome(self, study: PingTiming, device: Device) -> Outcome:
        def run(classifier: Run) -> Run:
            timing, fitted = (self.jitter, self.sigma_ms), None
            if self.restored_by != "nothing":
                fitted = study.at_rate(classifier, *timing, self.restored_by)
            if self.retraining == "readout":
                return study.refitted(classifier, *timing, fitted)
            return fitted or study.jittered(classifier, [timing])

        uncapped = study.base.changed({"trained_loop": {"max_seeds": None}})
        classifiers = uncapped.ping_training(study.seed_list, device)
        return Outcome(Table("scores", list(map(run, classifiers))), [ACCURACY, E_RATE])


ARM = ReplayArm
