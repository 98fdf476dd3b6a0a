"""The conditions of the entorhinal-hippocampal circuit."""

from functools import partial
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from gatedloops.models.hippocampus.areas import Areas
from gatedloops.schema import Count, NonNegative, Positive, Real, limit
from gatedloops.studies.design import ARMS, Run, SeedCount, Study, Table, merge
from gatedloops.studies.navigation.condition import NavigationCondition
from gatedloops.studies.navigation.probes import Perturbation, Replay, Survey
from gatedloops.tasks.protocol import Navigation
from gatedloops.training.optimiser import Adam, Device, Updates

_MODULE = "gatedloops.studies.navigation"


class Navigating(Study):
    """After the circle, a multiplicative network trains on in a square with its own place cells."""

    task: Navigation
    areas: Areas
    optimiser: Adam
    weight_penalty: NonNegative
    updates: Updates
    test_paths: Annotated[Count, Field(le=10_000)]
    baseline_share: Positive
    stated_speed: Annotated[Positive, Field(le=10)]
    controls_max_seeds: SeedCount | None
    square_radius_m: Annotated[Real, Field(ge=0.5, le=100)]
    square_updates: Updates
    survey: Survey
    perturbation: Perturbation
    replay: Replay

    @model_validator(mode="after")
    def _check(self) -> Self:
        paths = max(
            self.survey.paths, self.perturbation.paths, self.test_paths, self.optimiser.batch_size
        )
        samples = max(
            paths * self.task.steps, self.replay.starts * self.replay.repeats * self.replay.steps
        )
        limit(
            samples * max(self.areas.units, self.task.places), 100_000_000, "paths × steps × units"
        )
        return self

    def condition(
        self, coupling: str, changes: dict[str, Any] | None = None
    ) -> NavigationCondition:
        shared = self.model_dump(include=set(NavigationCondition.model_fields))
        return NavigationCondition(coupling=coupling, **merge(shared, changes or {}))  # type: ignore[arg-type]

    def training(
        self,
        device: Device,
        coupling: str,
        seed: int,
        variant: str = "primary",
        before: Run | None = None,
        **changes: Any,
    ) -> Run:
        condition = self.condition(coupling, changes)
        update = 7e-3 + 4e-9 * self.optimiser.batch_size * self.areas.units * (
            self.areas.units + 200
        )
        return Run(
            f"{_MODULE}.train:train",
            {"condition": condition, "device": device},
            seed,
            update * condition.updates,
            labels={"variant": variant, "coupling": coupling},
            parents={"before": before} if before else {},
        )

    def outcomes(self, runs: list[Run]) -> Table:
        criterion = {"share": self.baseline_share}
        return Table("learning", runs, f"{_MODULE}.summaries:outcomes", criterion)

    def tables(self, device: Device) -> dict[str, Table]:
        train = partial(self.training, device)

        def measure(function: str, parents: dict[str, Run], **settings: Any) -> Run:
            circle, settings = parents["circle"], {"survey": self.survey, **settings}
            labels, seconds = {"coupling": circle.labels["coupling"]}, 3 + self.areas.units / 50
            return Run(
                f"{_MODULE}.evaluate:{function}",
                settings,
                circle.seed,
                seconds,
                2000,
                labels,
                parents=parents,
            )

        few = self.seed_list[: self.controls_max_seeds]
        runs = [train(coupling, seed) for coupling in ARMS for seed in self.seed_list]
        controls = [
            train(c, s, "stated speed", task={"speed": self.stated_speed})
            for c in ARMS
            for s in few
        ]
        controls += [train(ARMS[1], seed, "linear gate", areas={"gate": "linear"}) for seed in few]
        moved = {
            "task": {"shape": "square", "radius_m": self.square_radius_m},
            "updates": self.square_updates,
        }
        gated = runs[len(self.seed_list) :]
        squares = [train(ARMS[1], run.seed, "square", run, **moved) for run in gated]
        awake = [
            measure("awake", {"circle": circle, "square": square}, perturbation=self.perturbation)
            for circle, square in zip(gated, squares, strict=True)
        ]
        resting = [measure("at_rest", {"circle": run}, replay=self.replay) for run in runs]
        gated_rest = resting[len(self.seed_list) :]
        return {
            "runs": self.outcomes(runs + controls + squares),
            "convergence": self.outcomes(runs),
            "learning": Table("learning", runs),
            "control_learning": Table("learning", controls),
            **{name: Table(name, awake) for name in ("tuning", "remapping", "removals")},
            "stability": Table("errors", awake, f"{_MODULE}.summaries:stability"),
            **{name: Table(name, awake[:1]) for name in ("maps", "errors", "decoded")},
            "sequences": Table("sequences", resting),
            "speeds": Table("speeds", gated_rest),
            **{name: Table(name, gated_rest[:1]) for name in ("events", "run")},
        }


STUDY = Navigating
