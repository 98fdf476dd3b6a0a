"""The conditions of reinforcement learning."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from pydantic import ValidationError, model_validator

from gatedloops import user_code
from gatedloops.models.architecture import Architecture
from gatedloops.schema import Several, limit
from gatedloops.studies.controls import Controlled, control_tables
from gatedloops.studies.design import ARMS, Run, SeedCount, Table, first_fault, merge
from gatedloops.tasks.protocol import (
    ENVIRONMENTS,
    TRIALS_ENVIRONMENT,
    CognitiveTask,
    Payoff,
    TaskName,
)
from gatedloops.tasks.shipped import shipped_tasks
from gatedloops.training.optimiser import BatchSize, Device, Updates
from gatedloops.training.reward import MOST_VALUES, Training

_MODULE = "gatedloops.studies.reinforcement"
_PUBLISHED_RATIO = 5
_USUAL_UPDATES = {True: 8000, False: 2000}
"""By whether the task is a cognitive one, on which additive runs often reach the cap."""
_TASK_OF = {name: task for task, name in ENVIRONMENTS.items()}
_SHIPPED = (*ENVIRONMENTS, "mountain_car", "cart_pole")
Changes = dict[str, Any]


class Agent(Training):
    architecture: Architecture
    max_seeds: SeedCount | None

    @model_validator(mode="after")
    def _check(self) -> Self:
        size = self.optimiser.batch_size * self.environment.max_steps * self.architecture.units
        limit(size, MOST_VALUES, "batch_size × max_steps × units")
        return self


class Reinforcement(Controlled):
    """An agent's settings are `usual`, then `cognitive` for those tasks, then its environment's.

    Each of `variants` is applied last, to the `variant_tasks`. Set one to false to leave it out.
    The mountain-car agents that are tested all train for `test_updates`.
    """

    usual: Changes
    cognitive: Changes
    environments: dict[str, Changes]
    small_batch: BatchSize
    test_updates: Updates
    test_episodes: BatchSize
    variants: dict[str, Changes | bool]
    variant_tasks: Several[TaskName]
    variants_max_seeds: SeedCount | None

    @model_validator(mode="after")
    def _check(self) -> Self:
        cases: list[tuple[str, str, Changes]] = [
            (f"environments.{name}", name, {}) for name in self.environments
        ]
        cases += [
            (f"variants.{name}", "mante", changes) for name, changes in self._variants.items()
        ]
        for place, name, changes in cases:
            try:
                user_code.digest_of(self.agent(name, changes).environment.id)
            except ValidationError as error:
                raise first_fault(error, place) from None
        return self

    @property
    def _variants(self) -> dict[str, Changes]:
        return {name: v for name, v in self.variants.items() if isinstance(v, dict)}

    def agent(self, name: str, changes: Mapping[str, Any] | None = None) -> Agent:
        shared = merge(self.usual, self.cognitive if name in ENVIRONMENTS else {})
        values = merge(merge(shared, self.environments[name]), changes or {})
        agent = Agent.model_validate(values)
        if (id_ := agent.environment.id) in (*_TASK_OF, TRIALS_ENVIRONMENT):
            # Spelt out, so that a run's digest covers the task and any code of the user's in it.
            given = merge({"task": {}, "payoff": {}}, agent.environment.arguments)
            for task, usual in shipped_tasks().items():
                if given["task"] == task:
                    given["task"] = usual.model_dump()
                elif _TASK_OF.get(id_) == task and isinstance(given["task"], dict):
                    given["task"] = merge(usual.model_dump(), given["task"])
            given["task"] = CognitiveTask.model_validate(given["task"]).model_dump()
            given["payoff"] = Payoff.model_validate(given["payoff"]).model_dump(exclude_unset=True)
            agent = Agent.model_validate(merge(values, {"environment": {"arguments": given}}))
        return agent

    def tables(self, device: Device) -> dict[str, Table]:
        def runs(
            name: str,
            variant: str = "primary",
            changes: Changes | None = None,
            seeds: int | None = None,
            couplings: Sequence[str] = ARMS,
        ) -> list[Run]:
            agent = self.agent(name, changes)
            labels = {
                "environment": name,
                "variant": variant,
                "batch_size": agent.optimiser.batch_size,
            }
            return [
                training(agent, coupling, seed, device, labels)
                for coupling in couplings
                for seed in self.seed_list[: agent.max_seeds][:seeds]
            ]

        primary = {name: runs(name) for name in self.environments}
        tasks, cars = (
            [run for name in ENVIRONMENTS for run in primary[name]],
            primary["mountain_car"],
        )
        small = runs("mountain_car", "small batch", {"optimiser": {"batch_size": self.small_batch}})
        small = small if self.small_batch != cars[0].labels["batch_size"] else []
        varied = [
            run
            for variant, changes in self._variants.items()
            for name in dict.fromkeys(self.variant_tasks)
            for run in runs(name, variant, changes, self.variants_max_seeds)
        ]
        driving = {
            "environment": self.agent("mountain_car").environment,
            "episodes": self.test_episodes,
        }
        # Agents that all stopped at one rate of success could hardly differ in it.
        equal_training = {"goal": {"level": None, "max_updates": self.test_updates}}
        tests = [
            Run(
                f"{_MODULE}.evaluate:drive",
                driving,
                car.seed,
                0.1,
                labels=car.labels,
                parents={"agent": car},
            )
            for car in runs("mountain_car", changes=equal_training)
        ]
        everything = [run for each in primary.values() for run in each]
        controls = self.controlled(lambda c: [r for n in primary for r in runs(n, couplings=[c])])
        own = [
            replace(run, labels={**run.labels, **_goal_of(run)})
            for run in controls or everything
            if run.labels["environment"] not in _SHIPPED
        ]
        ratios = {
            "figure": "reinforcement_learning",
            "by": ["variant", "environment"],
            "measure": "updates",
        }
        return {
            "runs": Table("outcome", everything + small + varied),
            "compared": Table("outcome", tasks + cars + small + primary["cart_pole"]),
            "tasks": Table("outcome", tasks),
            "cart_pole": Table("outcome", primary["cart_pole"]),
            "mountain_car": Table("outcome", small + cars),
            "successes": Table("test", tests),
            "value_map": Table("map", [t for t in tests if t.seed == self.first_seed][1:]),
            "learning": Table("learning", everything),
            "own_runs": Table("outcome", own),
            "own_learning": Table("learning", own),
            **control_tables("reinforcement", controls, "environment", "updates"),
            "ratios": Table(
                "outcome",
                tasks + varied,
                "gatedloops.statistics.comparisons:compare",
                {**ratios, "published": _PUBLISHED_RATIO},
                has_tests=True,
            ),
        }


def training(agent: Agent, coupling: str, seed: int, device: Device, labels: Changes) -> Run:
    learning = agent.model_dump(exclude={"architecture", "max_seeds"})
    source = user_code.pinned(id_) if user_code.is_users(id_ := agent.environment.id) else ""
    settings = {"coupling": user_code.pinned(coupling), "architecture": agent.architecture}
    settings |= {"training": learning, "source": source, "device": device}
    is_task, updates = agent.environment.id in _TASK_OF, agent.goal.max_updates
    if agent.goal.level is not None and not (is_task and coupling == "additive"):
        updates = min(updates, _USUAL_UPDATES[is_task])
    seconds = updates * (1.2e-3 if is_task else 3.5e-3)
    return Run(
        f"{_MODULE}.train:train", settings, seed, seconds, labels={**labels, "coupling": coupling}
    )


def _goal_of(run: Run) -> Changes:
    return {key: run.settings["training"]["goal"][key] for key in ("measure", "level")}


STUDY = Reinforcement
