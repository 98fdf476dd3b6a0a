"""The conditions of the entorhinal-hippocampal circuit."""

from functools import partial
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from gatedloops.models.hippocampus.areas import Areas
from gatedloops.schema import Count, NonNegative, Positive, Real, Settings, limit
from gatedloops.studies.design import ARMS, Run, SeedCount, Study, Table, merge
from gatedloops.studies.navigation.condition import NavigationCondition
from gatedloops.studies.navigation.probes import Perturbation, Replay, Survey
from gatedloops.tasks.protocol import Navigation
from gatedloops.training.optimiser import Adam, Device, Updates

_MODULE = "gatedloops.studies.navigation"


class Goal(Settings):
    """A run converges at the first of `held_checks` in a row at which it is within `error_cm`."""

    error_cm: Positive
    held_checks: Annotated[Count, Field(le=100)]


class Roaming(Settings):
    """A task in which paths are long enough that they must be integrated."""

    speed: Annotated[Positive, Field(le=10)]
    start_share: Annotated[Positive, Field(le=1)]
    updates: Updates


class Navigating(Study):
    """After the circle, a multiplicative network trains on in a square with its own place cells."""

    gains_from_gpu = True

    task: Navigation
    areas: Areas
    optimiser: Adam
    weight_penalty: NonNegative
    rate_penalty: NonNegative
    updates: Updates
    test_paths: Annotated[Count, Field(le=10_000)]
    goal: Goal
    roaming: Roaming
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
        update = 3e-3 + 5.5e-9 * self.optimiser.batch_size * self.areas.units * (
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
        return Table("learning", runs, f"{_MODULE}.summaries:outcomes", {"goal": self.goal})

    def tables(self, device: Device) -> dict[str, Table]:
        train = partial(self.training, device)

        def measure(function: str, circle: Run, square: Run | None = None, **settings: Any) -> Run:
            return Run(
                f"{_MODULE}.evaluate:{function}",
                {"survey": self.survey, **settings},
                circle.seed,
                1e-5 * self.survey.paths * self.areas.units,
                1000 + 2e-5 * self.survey.paths * self.task.steps * self.areas.units,
                circle.labels,
                parents={"circle": circle} | ({"square": square} if square else {}),
            )

        seeds, few = self.seed_list, self.seed_list[: self.controls_max_seeds]
        far: dict[str, Any] = {
            "task": self.roaming.model_dump(exclude={"updates"}),
            "updates": self.roaming.updates,
        }
        bounded: dict[str, Any] = {"areas": {"gate": "sigmoid"}, "rate_penalty": 0}
        moved: dict[str, Any] = {
            "task": {"shape": "square", "radius_m": self.square_radius_m},
            "updates": self.square_updates,
        }
        added, gated = ([train(coupling, seed) for seed in seeds] for coupling in ARMS)
        roaming = [train(ARMS[1], seed, "roaming", **far) for seed in seeds]
        controls = [train(ARMS[0], seed, "roaming", **far) for seed in few] + roaming
        controls += [train(c, seed, "bounded gate", **bounded) for c in ARMS for seed in few]
        controls += [train(c, seed, "no penalty", rate_penalty=0) for c in ARMS for seed in few]
        squares = [train(ARMS[1], run.seed, "square", run, **moved) for run in gated[: len(few)]]
        remapped = [measure("remap", *pair) for pair in zip(gated, squares, strict=False)]
        awake = [measure("awake", run, perturbation=self.perturbation) for run in gated + roaming]
        resting = [measure("at_rest", run, replay=self.replay) for run in gated + roaming + added]
        probes = {"task": self.task, "survey": self.survey, "replay": self.replay}
        planted = Run(f"{_MODULE}.evaluate:plant", probes, self.first_seed, 4, 1400)
        return {
            "runs": self.outcomes(added + gated + controls + squares),
            "convergence": self.outcomes(added + gated),
            "learning": Table("learning", added + gated),
            "control_learning": Table("learning", controls),
            **{name: Table(name, awake) for name in ("tuning", "removals")},
            "remapping": Table("remapping", remapped),
            "maps": Table("maps", remapped[:1]),
            "stability": Table("errors", awake[: len(seeds)], f"{_MODULE}.summaries:stability"),
            **{name: Table(name, awake[:1]) for name in ("errors", "decoded")},
            "sequences": Table("sequences", resting),
            "speeds": Table("speeds", resting[: len(seeds)]),
            "events": Table("events", resting[:1]),
            "run": Table("run", [resting[len(seeds)]]),
            "planted": Table("planted", [planted]),
        }


STUDY = Navigating
