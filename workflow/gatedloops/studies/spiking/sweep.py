"""What a sweep can choose for the spiking networks."""

from typing import Literal

from gatedloops.errors import InputError
from gatedloops.models.architecture import Coincidence
from gatedloops.models.spiking import Size
from gatedloops.studies.arms import Arm, Measure, Outcome
from gatedloops.studies.spiking.settings import Bptt, Experiment, Spiking
from gatedloops.training.optimiser import BatchSize, Device


class SpikingArm(Arm):
    """`coupled` is the experiment's first coupling. The sizes default to those of its controls."""

    keys = ("line_bptt", "line_stdp", "mnist_bptt", "mnist_stdp")

    experiment: Literal["line_bptt", "line_stdp", "mnist_bptt", "mnist_stdp"] = "line_bptt"
    coupling: Literal["uncoupled", "coupled"] | Coincidence = "coupled"
    size: Size | None = None
    batch_size: BatchSize | None = None

    def outcome(self, study: Spiking, device: Device) -> Outcome:
        usual: Experiment = getattr(study, self.experiment)
        chosen: dict[str, object] = {"sizes": [self.size or usual.control_size], "max_seeds": None}
        if isinstance(usual, Bptt):
            chosen["batch_sizes"] = [self.batch_size or usual.control_batch_size]
        elif self.batch_size:
            raise InputError(f"batch_size: {self.experiment} learns from one image at a time")
        own = self.coupling if isinstance(self.coupling, Coincidence) else usual.couplings[0]
        narrowed = study.changed({self.experiment: chosen | {"couplings": [own.model_dump()]}})
        task = self.experiment.partition("_")[0]
        both = getattr(narrowed, self.experiment).published(task, study.seed_list, device)
        runs = [run for run in both if run.labels["coupled"] == (self.coupling != "uncoupled")]
        measures = [
            Measure("epochs_to_level", "Epochs to the level", "reached_level"),
            Measure("convergence_epoch", "Epochs to a steady accuracy", "converged"),
            Measure("final_accuracy", "Final accuracy (%)"),
        ]
        return Outcome(study.table("outcomes", runs), measures)


ARM = SpikingArm
