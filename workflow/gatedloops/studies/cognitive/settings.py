"""The conditions on the cognitive tasks."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, ValidationError, model_validator

from gatedloops.models.architecture import COUPLINGS, Architecture, Sparsity, Units
from gatedloops.schema import Count, NonNegative, Positive, Settings, Several, Sweep, limit
from gatedloops.studies.cognitive.grid import FURTHER_RATE, PRIMARY, WATCHED, Grid
from gatedloops.studies.cognitive.probes import Probes, dynamics_tables
from gatedloops.studies.design import (
    ARMS,
    Run,
    SeedCount,
    Study,
    Table,
    first_fault,
    merge,
    overlay,
    pilot_seeds,
)
from gatedloops.tasks.protocol import CognitiveTask
from gatedloops.training.couplings import check_coupling
from gatedloops.training.course import CognitiveCondition, Criterion, LossName
from gatedloops.training.optimiser import Adam, BatchSize, Device

_MODULE = "gatedloops.studies.cognitive"
_PUBLISHED_RATIO = 2
_UNGATED = ("additive", "vanilla", "gru")


def _check_coupling(name: str) -> str:
    return check_coupling(name, (*COUPLINGS, "gru"))


CouplingOrGru = Annotated[str, AfterValidator(_check_coupling)]


class Sensitivity(Settings):
    """A variant changes `task`, `architecture`, `optimiser`, `loss`, `weight_penalty` or
    `criterion`. A task's `further_rate_factors` only widen the search for each arm's best rate.
    """

    max_seeds: SeedCount | None
    max_updates: Count | None
    variants: dict[str, dict[str, Any] | bool]
    rate_factors: Sweep[Positive]
    further_rate_factors: dict[str, Several[Positive]]
    pilot_seeds: SeedCount

    @property
    def chosen(self) -> dict[str, dict[str, Any]]:
        return {
            name: changes for name, changes in self.variants.items() if isinstance(changes, dict)
        }


class Cognitive(Study):
    tasks: dict[str, CognitiveTask]
    benchmarks: Annotated[Several[str], Field(min_length=1)]
    architecture: Architecture
    optimiser: Adam
    loss: LossName
    weight_penalty: NonNegative
    criterion: Criterion
    batch_sizes: Sweep[BatchSize]
    small_batch: BatchSize
    small_batch_max_seeds: SeedCount | None
    sparsities: Sweep[Sparsity]
    feedback_sizes: Sweep[Units]
    feedback_sizes_sparsity: Sparsity
    probes: Probes
    controls: Several[CouplingOrGru]
    controls_max_seeds: SeedCount | None
    sensitivity: Sensitivity

    @model_validator(mode="after")
    def _check(self) -> Self:
        if unknown := set(self.benchmarks) - set(self.tasks):
            raise ValueError(
                f"benchmarks: {', '.join(unknown)} is not one of {', '.join(self.tasks)}"
            )
        if unknown := set(self.sensitivity.further_rate_factors) - set(self.tasks):
            raise ValueError(f"sensitivity.further_rate_factors: no task {', '.join(unknown)}")
        for name, changes in self.sensitivity.chosen.items():
            try:
                self.condition("mante", ARMS[1], changes)
            except ValidationError as error:
                raise first_fault(error, f"sensitivity.variants.{name}") from None
        if PRIMARY in self.sensitivity.variants:
            raise ValueError(f"sensitivity.variants cannot redefine {PRIMARY}")
        trials = max(
            self.criterion.trials, self.optimiser.batch_size, self.small_batch, *self.batch_sizes
        )
        size = trials * self.architecture.units * max(task.steps for task in self.tasks.values())
        limit(size, 200_000_000, "trials × units × steps")
        return self

    def condition(self, task: str, coupling: str, changes: Mapping[str, Any]) -> CognitiveCondition:
        shared = self.model_dump(
            include={"architecture", "optimiser", "loss", "weight_penalty", "criterion"}
        )
        values = overlay({"task": self.tasks[task].model_dump(), **shared}, changes)
        if coupling in _UNGATED:  # so that a change of gate does not train them again
            values["architecture"]["gate"] = "linear"
        return CognitiveCondition.model_validate({**values, "coupling": coupling})

    def tables(self, device: Device) -> dict[str, Table]:
        grid = Grid(self.condition, self.seed_list, device, self.probes.snapshot_updates)
        outcomes = self._convergence(grid)
        first = self.first_seed + self.probes.robustness_seed_shift
        robust = grid.runs(
            ["dm_fixed"],
            ARMS,
            "top coherence",
            {"task": {"strengths": self.tasks["dm_fixed"].strengths[-1]}},
            range(first, first + self.seeds),
            keep=True,
        )
        variants = self._map(
            grid, self.sensitivity.chosen, self.seed_list[: self.sensitivity.max_seeds]
        )
        pilots = self._map(grid, {}, pilot_seeds(self.sensitivity.pilot_seeds))
        everything = [run for runs in [*outcomes.values(), robust, variants] for run in runs]
        distinct = {(*run.labels.values(), run.seed): run for run in everything}
        ratios = {"figure": "controls", "by": ["task"], "measure": "updates"}
        factors = self.sensitivity.rate_factors
        rates = {
            "rate_variants": [PRIMARY, *self._rate_variants(factors)],
            "published": _PUBLISHED_RATIO,
        }
        return {
            "runs": Table("outcome", list(distinct.values())),
            **{name: Table("outcome", runs) for name, runs in outcomes.items()},
            "size_trend": Table(
                "outcome", outcomes["feedback_sizes"], f"{_MODULE}.summaries:over_tasks"
            ),
            "control_ratios": Table(
                "outcome",
                outcomes["controls"],
                "gatedloops.statistics.comparisons:compare",
                ratios,
                True,
            ),
            "pilots": Table("outcome", pilots, f"{_MODULE}.summaries:best_rates"),
            "sensitivity": Table(
                "outcome", variants + pilots, f"{_MODULE}.summaries:sensitivity", rates, True
            ),
            **dynamics_tables(self.probes, grid.runs([WATCHED], ARMS), robust),
        }

    def _convergence(self, grid: Grid) -> dict[str, list[Run]]:
        def batch(size: int) -> dict[str, Any]:
            return {"optimiser": {"batch_size": size}}

        def frozen(sparsity: float, **more: int) -> dict[str, Any]:
            return {
                "architecture": {"frozen_feedback": True, "feedback_sparsity": sparsity, **more}
            }

        tasks, gated, sparsity = self.benchmarks, ARMS[1:], self.feedback_sizes_sparsity
        others = [task for task in tasks if task != "mante"] or tasks
        few, controlled = (
            self.seed_list[:n] for n in (self.small_batch_max_seeds, self.controls_max_seeds)
        )
        return {
            "tasks": grid.runs(tasks, ARMS),
            "batches": [
                r for n in self.batch_sizes for r in grid.runs(["mante"], ARMS, changes=batch(n))
            ],
            "small_batch": grid.runs(others, ARMS, changes=batch(self.small_batch), seeds=few),
            "sparsity": grid.runs(["dm_fixed"], gated)
            + [
                r
                for s in self.sparsities
                if s
                for r in grid.runs(["dm_fixed"], gated, changes=frozen(s))
            ],
            "feedback_sizes": [
                run
                for n in self.feedback_sizes
                for run in grid.runs(tasks, gated, changes=frozen(sparsity, feedback_units=n))
            ],
            "controls": grid.runs(tasks, [*ARMS, *self.controls], seeds=controlled),
        }

    def _rate_variants(self, factors: list[float]) -> dict[str, dict[str, Any]]:
        rate = self.optimiser.learning_rate
        return {
            f"learning rate × {f:g}": {"optimiser": {"learning_rate": f * rate}}
            for f in factors
            if f != 1
        }

    def _map(self, grid: Grid, variants: Mapping[str, dict[str, Any]], seeds: range) -> list[Run]:
        """The study's own settings, its other learning rates and these variants, under one cap."""
        cap = self.criterion.max_updates
        capped = {"criterion": {"max_updates": min(cap, self.sensitivity.max_updates or cap)}}
        factors = self.sensitivity.rate_factors
        rows = {PRIMARY: {}, **variants, **self._rate_variants(factors)}
        cells = [(self.benchmarks, name, changes) for name, changes in rows.items()]
        for task, further in self.sensitivity.further_rate_factors.items():
            if task in self.benchmarks:
                others = self._rate_variants(sorted(set(further) - set(factors)))
                cells += [([task], FURTHER_RATE, changes) for changes in others.values()]
        return [
            run
            for tasks, name, changes in cells
            for run in grid.runs(tasks, ARMS, name, merge(capped, changes), seeds)
        ]


STUDY = Cognitive
