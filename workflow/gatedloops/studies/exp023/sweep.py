"""What a sweep can choose for the untrained circuit."""

from gatedloops.models.conductance.circuit import LoopStrength, Rate
from gatedloops.studies.arms import E_RATE, I_RATE, PEAK, Arm, Outcome
from gatedloops.studies.design import Table
from gatedloops.studies.exp023.settings import Exp023, LoopCondition
from gatedloops.training.optimiser import Device


class TrialArm(Arm):
    """Each defaults to the study's `loop_on`."""

    keys = ("circuit", "band_hz")

    loop_strength: LoopStrength | None = None
    input_rate_hz: Rate | None = None

    def outcome(self, study: Exp023, device: Device) -> Outcome:
        chosen = study.loop_on.model_dump() | self.model_dump(exclude_none=True)
        runs = study.trials(LoopCondition(**chosen), "on" if chosen["loop_strength"] else "off")
        return Outcome(Table("summary", runs), [E_RATE, I_RATE, PEAK])


ARM = TrialArm
