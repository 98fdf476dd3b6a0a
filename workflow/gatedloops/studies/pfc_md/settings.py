"""The conditions of the PFC-MD circuit."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from gatedloops import user_code
from gatedloops.models.architecture import Architecture, Dale
from gatedloops.schema import Count, Positive, Settings, Sweep
from gatedloops.studies.controls import Controlled, control_tables
from gatedloops.studies.design import ARMS, Run, SeedCount, Table
from gatedloops.tasks.protocol import TRIALS_ENVIRONMENT, Chance, CognitiveTask, Payoff
from gatedloops.training.course import CognitiveCondition, Course
from gatedloops.training.optimiser import Adam, BatchSize, Device, Updates
from gatedloops.training.reward import Environment, Goal, Objective, Training

_MODULE = "gatedloops.studies.pfc_md"
_BLOCKS = {"context 1": False, "context 2": True, "context 1′": False}
TaskName = Literal["cued", "go_nogo"]


class Supervised(Course):
    switch_batch_size: BatchSize


class Rewarded(Settings):
    """After the switch, training runs for `switch_updates` whatever the performance.

    The goal's level and `latency_level` count once they hold for `held_windows` in a row.
    """

    max_seeds: SeedCount | None
    probabilities: dict[TaskName, Sweep[Chance]]
    objective: Objective
    optimiser: Adam
    goal: Goal
    held_windows: Annotated[Count, Field(le=100)]
    switch_updates: Updates
    latency_level: Annotated[Positive, Field(le=100)]
    small_batch: BatchSize
    small_batch_probability: Chance
    small_batch_updates: Updates


class PfcMd(Controlled):
    tasks: dict[TaskName, CognitiveTask]
    architecture: Architecture
    dale: Dale
    supervised: Supervised
    rewarded: Rewarded

    def tables(self, device: Device) -> dict[str, Table]:
        own, seeds = self.rewarded, self.seed_list[: self.rewarded.max_seeds]

        def switches(couplings: Sequence[str]) -> list[Run]:
            return [
                self.switching(task, chance, coupling, seed, device)
                for task, chances in own.probabilities.items()
                for chance in chances
                for coupling in couplings
                for seed in seeds
            ]

        def contexts(couplings: Sequence[str]) -> list[Run]:
            return [self.contexts(c, seed, device) for c in couplings for seed in self.seed_list]

        switching = switches(ARMS)
        chance = own.small_batch_probability
        block = self._block(
            "cued", chance, own.small_batch, level=None, max_updates=own.small_batch_updates
        )
        small = [
            self._rewarded("cued", chance, [block], arm, seed, device)
            for arm in ARMS
            for seed in seeds
        ]
        controls = self.controlled(lambda name: contexts([name]))
        rewarded_controls = self.controlled(lambda name: switches([name]))
        return {
            "contexts": Table("outcome", contexts(ARMS)),
            "runs": self.switches(switching),
            **control_tables("pfc_md", controls, "block", "updates"),
            "rewarded_controls": self.switches(rewarded_controls),
            "switch_curves": Table("learning", switching, f"{_MODULE}.summaries:around_switch"),
            "small_batch": Table("learning", small),
            "stability": Table("learning", small, f"{_MODULE}.summaries:stability"),
        }

    def switching(
        self, task: TaskName, chance: float, coupling: str, seed: int, device: Device
    ) -> Run:
        blocks = [self._block(task, chance), self._switch(task, chance)]
        return self._rewarded(task, chance, blocks, coupling, seed, device)

    def switches(self, runs: list[Run]) -> Table:
        latency = {"level": self.rewarded.latency_level, "held": self.rewarded.held_windows}
        return Table("learning", runs, f"{_MODULE}.summaries:switches", latency)

    def contexts(self, coupling: str, seed: int, device: Device) -> Run:
        own = self.supervised
        later = own.optimiser.model_copy(update={"batch_size": own.switch_batch_size})
        blocks = {
            name: CognitiveCondition(
                task=self._task("cued", reverse),
                coupling=coupling,
                architecture=self.architecture,
                optimiser=later if index else own.optimiser,
                weight_penalty=own.weight_penalty,
                criterion=own.criterion,
                loss=own.loss,
            )
            for index, (name, reverse) in enumerate(_BLOCKS.items())
        }
        settings = {"blocks": blocks, "dale": self.dale, "device": device}
        seconds = 1e-3 * min(own.criterion.max_updates, 3000)
        return Run(
            f"{_MODULE}.train:supervised", settings, seed, seconds, labels={"coupling": coupling}
        )

    def _task(self, name: TaskName, reverse: bool) -> CognitiveTask:
        return self.tasks[name].model_copy(
            update={"reversed": self.tasks[name].reversed != reverse}
        )

    def _block(
        self,
        task: TaskName,
        chance: float,
        batch_size: int | None = None,
        reverse: bool = False,
        **goal: float | None,
    ) -> Training:
        """In Go/NoGo, the worse response pays whenever the better one would not."""
        own = self.rewarded
        payoff = Payoff(correct=chance, wrong=1 - chance if task == "go_nogo" else 0)
        arguments = {"task": self._task(task, reverse).model_dump(), "payoff": payoff.model_dump()}
        return Training(
            environment=Environment(id=TRIALS_ENVIRONMENT, arguments=arguments),
            objective=own.objective,
            optimiser=own.optimiser.model_copy(
                update={"batch_size": batch_size or own.optimiser.batch_size}
            ),
            goal=own.goal.model_copy(update=goal),
        )

    def _switch(self, task: TaskName, chance: float) -> Training:
        return self._block(
            task, chance, reverse=True, level=None, max_updates=self.rewarded.switch_updates
        )

    def _rewarded(
        self,
        task: TaskName,
        chance: float,
        blocks: list[Training],
        coupling: str,
        seed: int,
        device: Device,
    ) -> Run:
        settings = {"blocks": blocks, "architecture": self.architecture, "dale": self.dale}
        settings |= {"coupling": user_code.pinned(coupling), "device": device}
        settings["held_windows"] = self.rewarded.held_windows
        labels = {"task": task, "probability": chance, "batch_size": blocks[0].optimiser.batch_size}
        seconds = 1e-3 * sum(min(block.goal.max_updates, 3000) for block in blocks)
        return Run(
            f"{_MODULE}.train:rewarded",
            settings,
            seed,
            seconds,
            labels={**labels, "coupling": coupling},
        )


STUDY = PfcMd
