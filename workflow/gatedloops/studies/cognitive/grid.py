"""The training runs of tasks × couplings × seeds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from gatedloops.studies.design import ARMS, FIRST_PILOT_SEED, Run
from gatedloops.training.course import CognitiveCondition
from gatedloops.training.optimiser import Device

PRIMARY, FURTHER_RATE = "primary", "further learning rate"
WATCHED = "dm_fixed"
"""The task whose networks are followed through training."""

_USUAL_UPDATES = {"go_nogo": 200, "multisensory": 300, "dm_rt": 500, "dm_fixed": 700, "mante": 2000}


@dataclass(frozen=True)
class Grid:
    """`condition` takes a task, a coupling and changes to the study's settings."""

    condition: Callable[[str, str, Mapping[str, Any]], CognitiveCondition]
    seeds: range
    device: Device
    snapshot_updates: int

    def runs(
        self,
        tasks: Sequence[str],
        couplings: Sequence[str],
        variant: str = PRIMARY,
        changes: Mapping[str, Any] | None = None,
        seeds: range | None = None,
        keep: bool = False,
    ) -> list[Run]:
        """Weights are kept for the study's own settings, and wherever `keep` asks."""
        runs = []
        for task in dict.fromkeys(tasks):
            for coupling in dict.fromkeys(couplings):
                own = self._unchanged(task, coupling)
                condition = self.condition(task, coupling, changes) if changes else own
                usual = condition == own
                settings = {"condition": condition, "keep": keep or usual, "device": self.device}
                if usual and task == WATCHED and coupling in ARMS:
                    settings["every"] = self.snapshot_updates
                labels = {
                    "task": task,
                    "coupling": coupling,
                    "variant": variant,
                    **_labels(condition),
                }
                runs += [
                    Run(
                        "gatedloops.studies.cognitive.train:train",
                        settings,
                        seed,
                        _seconds(condition),
                        labels={**labels, "pilot": seed >= FIRST_PILOT_SEED},
                        joint=True,
                    )
                    for seed in seeds or self.seeds
                ]
        return runs

    @cached_property
    def _unchanged(self) -> Callable[[str, str], CognitiveCondition]:
        return cache(lambda task, coupling: self.condition(task, coupling, {}))


def _labels(condition: CognitiveCondition) -> dict[str, Any]:
    design = {"feedback_units", "feedback_sparsity", "frozen_feedback"}
    optimiser = condition.optimiser.model_dump(include={"batch_size", "learning_rate"})
    cap = condition.criterion.model_dump(include={"max_updates"})
    return optimiser | condition.architecture.model_dump(include=design) | cap


def _seconds(condition: CognitiveCondition) -> float:
    """Supposing that a run takes as many updates as is usual on its task."""
    design, fused = condition.architecture, condition.coupling in (*ARMS, "vanilla", "constant")
    weights = design.units * (design.units + 2 * design.feedback_units)
    update = 3e-4 + 5e-11 * weights * condition.task.steps * condition.optimiser.batch_size
    usual = _USUAL_UPDATES.get(condition.task.kind, 1500)
    return update * (1 if fused else 7) * min(usual, condition.criterion.max_updates)
