"""What a sweep can choose on IMDb, TREC-6 and CIFAR-10."""

from typing import Literal

from gatedloops.studies.arms import Arm, Measure, Outcome
from gatedloops.studies.sequences.condition import Model
from gatedloops.studies.sequences.settings import Benchmarks, outcomes
from gatedloops.training.optimiser import Device


class SequenceArm(Arm):
    keys = ("architecture", "gate", "loss", "weight_penalty", "vectors", "imdb", "trec", "cifar10")

    dataset: Literal["imdb", "trec", "cifar10"] = "trec"
    coupling: Model = "self_gated"

    def outcome(self, study: Benchmarks, device: Device) -> Outcome:
        runs = study.training(self.dataset, self.coupling, study.seed_list, device)
        plateau = Measure("plateau", "Accuracy at the end (%)")
        return Outcome(outcomes(runs), [plateau, Measure("mean_loss", "Mean training loss")])


ARM = SequenceArm
