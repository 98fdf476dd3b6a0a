"""The classifiers of exp022 and the probes of exp038."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ModelWrapValidatorHandler, field_validator, model_validator

from gatedloops.data.images import describe
from gatedloops.models.conductance.circuit import Circuit, LoopStrength, Rate, Readout
from gatedloops.schema import Count, Positive, Settings, Sweep
from gatedloops.studies.design import Run, SeedCount, Study, Table, merge
from gatedloops.studies.ping.task import Task
from gatedloops.training.optimiser import Device, Epochs, Optimiser

_PIXELS, _CLASSES, _TRAINING, _TEST = 784, 10, 60_000, 10_000
"""MNIST's sizes."""
_COBA_S, _PING_S, _TRAINABLE_LOOP_S, _INFERENCE_S = 1e-9, 1.9e-9, 1.25e-8, 2.5e-10
"""Roughly, for one cell on one step: training each kind of network, and running one."""

_SPIKES_SHARE = 0.28
"""Of that cost at a step of 0.1 ms. It goes on spikes, of which a longer step has more."""


class TrainedLoop(Settings):
    """The PING classifier. It has the study's seeds and epochs, up to these caps."""

    strength: Annotated[LoopStrength, Field(gt=0)]
    max_seeds: SeedCount | None
    max_epochs: Epochs | None


class Probes(Settings):
    test_images: Count
    sweep_strengths: Sweep[LoopStrength]
    raster_strengths: Sweep[LoopStrength]
    raster_cells: tuple[Count, Count]
    grouping_images: Count
    grouping_bin_ms: Positive
    uniform_rates_hz: Sweep[Rate]
    uniform_trials: Annotated[Count, Field(le=1000)]
    image_peak_rates_hz: Sweep[Rate]


class Ping(Study):
    """With a user's `images`, the sizes of the network and of the samples are fitted to them."""

    gains_from_gpu = True

    images: Path | None
    circuit: Circuit
    readout: Readout
    task: Task
    optimiser: Optimiser
    trained_loop: TrainedLoop
    probes: Probes

    @field_validator("images")
    @classmethod
    def _check_images(cls, path: Path | None) -> Path | None:
        if path and not (path := path.expanduser()).exists():
            raise ValueError("there is no such file or folder")
        return describe(path).path if path else None

    @model_validator(mode="wrap")
    @classmethod
    def _fit(cls, values: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        study = validate(values)
        if study.images:
            study = validate(merge(study.model_dump(), study._sizes_for(study.images)))
        else:
            study._check_for_mnist()
        task, classes = study.task, study.readout.outputs
        if not classes <= task.validation_images <= task.pool_images - classes:
            raise ValueError(
                f"task.validation_images must be at least {classes}, the number of classes, "
                "and leave as many of task.pool_images"
            )
        return study

    def _check_for_mnist(self) -> None:
        if (self.circuit.inputs, self.readout.outputs) != (_PIXELS, _CLASSES):
            raise ValueError(f"MNIST needs circuit.inputs {_PIXELS} and readout.outputs {_CLASSES}")
        if self.task.pool_images > _TRAINING:
            raise ValueError(f"task.pool_images is more than MNIST's {_TRAINING:,}")
        if max(self.probes.test_images, self.probes.grouping_images) > _TEST:
            raise ValueError(f"probes ask for more test images than MNIST's {_TEST:,}")

    def _sizes_for(self, path: Path) -> dict[str, Any]:
        """A pool that has to shrink keeps its share of validation images."""
        own, task, probes = describe(path), self.task, self.probes
        if self.circuit.inputs not in (_PIXELS, own.pixels):
            raise ValueError(f"leave out circuit.inputs: {path} decides it, as {own.pixels}")
        if self.readout.outputs not in (_CLASSES, own.classes):
            raise ValueError(f"leave out readout.outputs: {path} decides it, as {own.classes}")
        pool = min(task.pool_images, own.training)
        validation = max(round(pool * task.validation_images / task.pool_images), own.classes)
        return {
            "circuit": {"inputs": own.pixels},
            "readout": {"outputs": own.classes},
            "task": {"pool_images": pool, "validation_images": validation},
            "probes": {
                "test_images": min(probes.test_images, own.test),
                "grouping_images": min(probes.grouping_images, own.test),
            },
        }

    @property
    def datasets(self) -> list[Any]:
        """What a run asks for. It gets either under the name "mnist"."""
        return [describe(self.images) if self.images else "mnist"]

    def tables(self, device: Device) -> dict[str, Table]:
        loop, probes = self.trained_loop, self.probes
        coba = [self.training(0.0, seed, device) for seed in self.seed_list]
        ping = self.ping_training(self.seed_list, device)
        examples, peak = [coba[0], ping[0]], self.task.peak_rate_hz
        sweep = [self.test(run, "best", probes.sweep_strengths) for run in coba]
        loop_rasters = self._first_image(coba[0], probes.raster_strengths, [peak])
        image_drive = self._first_image(ping[0], [loop.strength], probes.image_peak_rates_hz)
        return {
            "runs": Table("scores", sweep + [self.test(run, "best") for run in ping]),
            "sweep": Table("scores", sweep),
            "final": Table("scores", [self.test(run, "final") for run in coba + ping]),
            "learning": Table("learning", coba + ping),
            "trained_rasters": Table(
                "raster",
                [self.probe(run, "trained_raster", 1, peak_rate_hz=peak) for run in examples],
            ),
            "loop_rasters": Table("raster", [loop_rasters]),
            "grouping": Table("grouping", [self._grouping(run) for run in coba]),
            "uniform_drive": Table("rates", [self._uniform(run) for run in examples]),
            "image_drive": Table("rates", [image_drive]),
            "image_rasters": Table("raster", [image_drive]),
        }

    def ping_training(self, seeds: range, device: Device) -> list[Run]:
        loop, epochs = self.trained_loop, self.optimiser.epochs
        capped = self.changed({"optimiser": {"epochs": min(epochs, loop.max_epochs or epochs)}})
        return [capped.training(loop.strength, seed, device) for seed in seeds[: loop.max_seeds]]

    def training(
        self, strength: float, seed: int, device: Device, trainable_loop: bool = False
    ) -> Run:
        settings = {
            "circuit": self.circuit,
            "readout": self.readout,
            "loop_strength": strength,
            "task": self.task,
            "optimiser": self.optimiser,
            "device": device,
            "trainable_loop": trainable_loop,
        }
        cost = _TRAINABLE_LOOP_S if trainable_loop else _PING_S if strength else _COBA_S
        cost += _SPIKES_SHARE * _PING_S * (self.circuit.dt_ms / 0.1 - 1)
        return Run(
            "gatedloops.studies.ping.train:train",
            settings,
            seed,
            seconds=cost * self.circuit.cell_steps * self.task.pool_images * self.optimiser.epochs,
            memory_mb=900 + 4e-5 * self.circuit.cell_steps + 0.06 * self.task.validation_images,
            labels={"network": "ping" if strength or trainable_loop else "coba"},
            datasets=self.datasets,
        )

    def seconds_for(self, presentations: float) -> float:
        return 0.2 + _INFERENCE_S * self.circuit.cell_steps * presentations

    def probe(self, classifier: Run, name: str, presentations: int, **settings: Any) -> Run:
        """A function of `ping.evaluate`, on a trained network."""
        return Run(
            f"gatedloops.studies.ping.evaluate:{name}",
            settings,
            classifier.seed,
            seconds=self.seconds_for(presentations),
            labels=classifier.labels,
            datasets=self.datasets,
            parents={"classifier": classifier},
        )

    def test(self, classifier: Run, weights: str, strengths: list[float] | None = None) -> Run:
        """At the strength that it was trained with, unless others are given."""
        strengths = strengths or [classifier.settings["loop_strength"]]
        return self.probe(
            classifier,
            "sweep",
            len(strengths) * self.probes.test_images,
            weights=weights,
            strengths=strengths,
            images=self.probes.test_images,
            peak_rate_hz=self.task.peak_rate_hz,
        )

    def _first_image(self, classifier: Run, strengths: list[float], peaks: list[float]) -> Run:
        return self.probe(
            classifier,
            "first_image",
            len(strengths) * len(peaks),
            strengths=strengths,
            peak_rates_hz=peaks,
            shown=self.probes.raster_cells,
        )

    def _grouping(self, classifier: Run) -> Run:
        return self.probe(
            classifier,
            "spike_grouping",
            10 * len(self.probes.raster_strengths) * self.probes.grouping_images,
            strengths=self.probes.raster_strengths,
            images=self.probes.grouping_images,
            bin_ms=self.probes.grouping_bin_ms,
            peak_rate_hz=self.task.peak_rate_hz,
        )

    def _uniform(self, classifier: Run) -> Run:
        rates, trials = self.probes.uniform_rates_hz, self.probes.uniform_trials
        presentations = 5 * len(rates) * trials
        return self.probe(classifier, "uniform_drive", presentations, rates_hz=rates, trials=trials)


STUDY = Ping
