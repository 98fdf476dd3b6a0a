"""What a sweep can choose on the integration task."""

from gatedloops.studies.arms import ACCURACY, Arm, Measure, Outcome
from gatedloops.studies.design import Table
from gatedloops.studies.integration.condition import Protocol
from gatedloops.studies.integration.settings import Integration
from gatedloops.training.couplings import CouplingName
from gatedloops.training.optimiser import Device


class IntegrationArm(Arm):
    keys = tuple(Protocol.model_fields)

    coupling: CouplingName = "multiplicative"

    def outcome(self, study: Integration, device: Device) -> Outcome:
        runs = study.training("primary", {}, device, [self.coupling])
        epochs = Measure("epochs", "Epochs to the criterion", "converged")
        return Outcome(Table("outcome", runs), [epochs, ACCURACY])


ARM = IntegrationArm
