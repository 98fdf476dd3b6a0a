"""The conditions of the spiking networks: two tasks under two rules."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from gatedloops.models.architecture import Coincidence
from gatedloops.models.spiking import Competition, LifCell, Size, Stdp
from gatedloops.schema import MOST_INPUT_SPIKES, Positive, Settings, Several, Sweep, limit
from gatedloops.studies.design import Run, SeedCount, Study, Table, pilot_seeds
from gatedloops.studies.spiking.condition import SpikingCondition, Stimuli, Task
from gatedloops.studies.spiking.criterion import Criterion
from gatedloops.training.labels import Vote
from gatedloops.training.optimiser import BatchSize, Device, Epochs, Optimiser

_MODULE = "gatedloops.studies.spiking"
_LINE_PIXELS, _DIGIT_PIXELS = 17, 103
"""The white pixels that an image amounts to, on average."""

_optimiser = cache(Optimiser)
"""Seeds share one, which the planner then digests once."""


class Experiment(Settings):
    """Each of `couplings` is compared with the uncoupled network, and the first in the controls."""

    max_seeds: SeedCount | None
    stimuli: Stimuli
    sizes: Sweep[Size]
    couplings: Annotated[Several[Coincidence], Field(min_length=1, max_length=100)]
    epochs: Epochs
    criterion: Criterion
    control_size: Size
    controls_max_seeds: SeedCount | None

    def published(self, task: Task, seeds: range, device: Device) -> Iterator[Run]:
        for size in self.sizes:
            for coupling in dict.fromkeys([None, *self.couplings]):
                condition = self._condition(task, size, coupling)
                for seed in seeds[: self.max_seeds]:
                    yield from self._published(condition, seed, device)

    def controls(self, task: Task, seeds: range, device: Device) -> Iterator[Run]:
        """With the two published arms that they vary."""
        for coupling in (None, self.couplings[0]):
            condition = self._condition(task, self.control_size, coupling)
            yield from self._controls(
                condition, seeds[: self.max_seeds][: self.controls_max_seeds], device
            )

    @abstractmethod
    def _published(
        self, condition: SpikingCondition, seed: int, device: Device
    ) -> Iterator[Run]: ...

    @abstractmethod
    def _controls(
        self, condition: SpikingCondition, seeds: range, device: Device
    ) -> Iterator[Run]: ...

    def _condition(self, task: Task, size: int, coupling: Coincidence | None) -> SpikingCondition:
        values = {"stimuli": self.stimuli, "cells": self.cells, "recurrent": True}  # type: ignore[attr-defined]
        return SpikingCondition(task=task, size=size, coupling=coupling, **values)

    def _run(self, rule: str, batch_size: int, control: str, seed: int, /, **settings: Any) -> Run:
        condition: SpikingCondition = settings["condition"]
        decay, gain = (c.decay, c.gain) if (c := condition.coupling) else (0.0, 0.0)
        labels = {"task": condition.task, "rule": rule, "size": condition.size}
        labels |= {"batch_size": batch_size, "lambda": decay, "eta": gain, "coupled": bool(c)}
        labels |= {"control": control, "coupling": f"λ {decay:g}, η {gain:g}" if c else "uncoupled"}
        images = self.stimuli.training_images + self.stimuli.test_images / 2
        seconds = (
            images * self.stimuli.steps * condition.size * (6e-9 if rule == "bptt" else 2.5e-9)
        )
        seconds *= 2 if condition.task == "mnist" or (decay and rule == "bptt") else 1
        seconds += 2e-5 * self.stimuli.training_images / batch_size * (rule == "bptt")
        return Run(
            f"{_MODULE}.train:by_{rule}",
            settings,
            seed,
            seconds * self.epochs,
            labels=labels,
            datasets=["mnist"] if condition.task == "mnist" else [],
        )


class Bptt(Experiment):
    """Both arms are also run at their own best of `pilot_rates`, and at `control_slope`."""

    cells: LifCell
    batch_sizes: Sweep[BatchSize]
    learning_rate: Positive
    control_batch_size: BatchSize
    control_slope: Positive | None
    pilot_rates: Sweep[Positive]
    pilot_seeds: SeedCount

    @model_validator(mode="after")
    def _check(self) -> Self:
        size, batch = max(*self.sizes, self.control_size), max(self.batch_sizes)
        trials = min(max(batch, self.control_batch_size), self.stimuli.training_images)
        limit(self.stimuli.steps * size * max(size, 2 * trials), 500_000_000, "a batch's tape")
        return self

    def _published(self, condition: SpikingCondition, seed: int, device: Device) -> Iterator[Run]:
        return (self._at(condition, seed, device, batch_size=size) for size in self.batch_sizes)

    def _controls(self, condition: SpikingCondition, seeds: range, device: Device) -> Iterator[Run]:
        pilots = {
            f"rate {rate:g}, pilot {index}": self._at(condition, pilot, device, learning_rate=rate)
            for rate in self.pilot_rates
            for index, pilot in enumerate(pilot_seeds(self.pilot_seeds))
        }
        for seed in seeds:
            yield self._at(condition, seed, device)
            if not condition.coupling:
                yield self._at(_without_recurrence(condition), seed, device, "no_recurrence")
            tuned = self._at(condition, seed, device, "best_rate")
            yield replace(tuned, function=f"{_MODULE}.train:at_best_rate", parents=pilots)
            if self.control_slope:
                cells = self.cells.model_copy(update={"surrogate_slope": self.control_slope})
                steep = condition.model_copy(update={"cells": cells})
                yield self._at(steep, seed, device, "steep_surrogate")

    def _at(
        self,
        condition: SpikingCondition,
        seed: int,
        device: Device,
        control: str = "",
        **changes: Any,
    ) -> Run:
        usual: dict[str, Any] = {
            "batch_size": self.control_batch_size,
            "learning_rate": self.learning_rate,
        }
        optimiser = _optimiser(epochs=self.epochs, clip_norm=None, **usual | changes)
        settings = {"condition": condition, "optimiser": optimiser, "device": device}
        return self._run("bptt", optimiser.batch_size, control, seed, **settings)


class Plastic(Experiment):
    """With `potentiation_times_size`, potentiation is multiplied by the number of cells."""

    stdp: Stdp
    potentiation_times_size: bool
    vote: Vote

    def _published(self, condition: SpikingCondition, seed: int, device: Device) -> Iterator[Run]:
        yield self._under(condition, seed)

    def _controls(self, condition: SpikingCondition, seeds: range, device: Device) -> Iterator[Run]:
        for seed in seeds:
            yield self._under(condition, seed)
            if not condition.coupling:
                unwired = _without_recurrence(condition)
                yield self._under(unwired, seed, "no_recurrence", recurrent=False)
            yield self._under(condition, seed, "frozen", potentiation=0.0, depression=0.0)

    def _under(
        self, condition: SpikingCondition, seed: int, control: str = "", **changes: Any
    ) -> Run:
        potentiation = self.stdp.potentiation * (
            condition.size if self.potentiation_times_size else 1
        )
        rule = self.stdp.model_copy(update={"potentiation": potentiation, **changes})
        settings = {"condition": condition, "rule": rule, "vote": self.vote, "epochs": self.epochs}
        return self._run("stdp", 1, control, seed, **settings)


class LineStdp(Plastic):
    cells: LifCell


class MnistStdp(Plastic):
    cells: Competition


def _without_recurrence(condition: SpikingCondition) -> SpikingCondition:
    return condition.model_copy(update={"recurrent": False})


class Spiking(Study):
    line_bptt: Bptt
    line_stdp: LineStdp
    mnist_bptt: Bptt
    mnist_stdp: MnistStdp

    @model_validator(mode="after")
    def _check(self) -> Self:
        """Lines are encoded all at once, and digits a batch at a time."""
        batch = max(*self.mnist_bptt.batch_sizes, self.mnist_bptt.control_batch_size)
        for name in ("line_bptt", "line_stdp", "mnist_bptt"):
            stimuli = getattr(self, name).stimuli
            images = max(stimuli.training_images, stimuli.test_images)
            pixels = images * _LINE_PIXELS if "line" in name else min(images, batch) * _DIGIT_PIXELS
            spikes = pixels * stimuli.steps * stimuli.peak_probability
            limit(spikes, MOST_INPUT_SPIKES, f"{name}: images × pixels × steps × probability")
        return self

    def table(self, summary: str, runs: list[Run], has_tests: bool = False) -> Table:
        """With the criteria of its own runs alone, since they count in its claims' protocol."""
        names = sorted({f"{run.labels['task']}_{run.labels['rule']}" for run in runs})
        criteria = {"criteria": {name: getattr(self, name).criterion for name in names}}
        return Table("learning", runs, f"{_MODULE}.summaries:{summary}", criteria, has_tests)

    def tables(self, device: Device) -> dict[str, Table]:
        experiments: dict[Task, list[Experiment]] = {
            "line": [self.line_bptt, self.line_stdp],
            "mnist": [self.mnist_bptt, self.mnist_stdp],
        }
        line, mnist = (
            [run for each in both for run in each.published(task, self.seed_list, device)]
            for task, both in experiments.items()
        )
        controls = [
            run
            for task, both in experiments.items()
            for each in both
            for run in each.controls(task, self.seed_list, device)
        ]
        pilots = [parent for run in controls for parent in run.parents.values()]
        return {
            "runs": self.table("outcomes", _distinct(line + mnist + controls)),
            "line": self.table("paired", line),
            "line_tests": self.table("line_tests", line, has_tests=True),
            "mnist": self.table("outcomes", mnist),
            "controls": self.table("outcomes", controls),
            "control_curves": Table("learning", controls),
            "control_tests": self.table("control_tests", controls, has_tests=True),
            "pilots": Table("learning", _distinct(pilots), f"{_MODULE}.summaries:pilots"),
        }


def _distinct(runs: list[Run]) -> list[Run]:
    return list(
        {(*r.labels.values(), r.settings.get("optimiser"), r.seed): r for r in runs}.values()
    )


STUDY = Spiking
