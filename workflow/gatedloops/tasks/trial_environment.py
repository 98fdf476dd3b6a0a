"""A cognitive task as a Gymnasium environment, with one trial an episode."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gatedloops.tasks.cognitive import FIXATE, OUTPUTS, draw_trials
from gatedloops.tasks.protocol import CognitiveTask, Payoff, TaskName
from gatedloops.tasks.shipped import shipped_tasks


class Script(NamedTuple):
    """All that is decided before trials begin. `lots` decide whether a choice is paid."""

    inputs: NDArray[np.float32]
    choices: NDArray[np.int64]
    lots: NDArray[np.float64]


class TrialEnvironment(gymnasium.Env[NDArray[np.float32], int]):
    """The actions are to fixate and to choose left or right.

    A choice made in time ends the trial, and a trial that runs out counts as the choice to fixate.
    The `Payoff` says what follows one made too early. Actions never change the stimulus.
    """

    def __init__(
        self, task: TaskName | Mapping[str, Any], payoff: Mapping[str, Any] | None = None
    ) -> None:
        self.task = shipped_tasks()[task] if isinstance(task, str) else CognitiveTask(**task)
        usual = {"error_penalty": 0.5} if self.task.kind == "go_nogo" else {}  # as in NeuroGym
        self.payoff = Payoff.model_validate(usual | dict(payoff or {}))
        channels = self.script(1, np.random.default_rng(0)).inputs.shape[2]
        self.observation_space = spaces.Box(-np.inf, np.inf, (channels,), np.float32)
        self.action_space = spaces.Discrete(OUTPUTS)  # type: ignore[assignment]

    def script(self, count: int, rng: np.random.Generator) -> Script:
        trials = draw_trials(self.task, count, rng)
        return Script(trials.inputs, trials.choices, rng.random(count))

    def outcome(self, script: Script, step: Any, action: Any) -> tuple[Any, Any, Any]:
        """The reward, whether the trial ends, and whether it ends in success.

        Arrays broadcast to (step, trial), and hold every step from the first.
        """
        payoff, moved, in_time = self.payoff, action != FIXATE, step >= self.task.answer.start
        early, answered = moved > in_time, (moved & in_time) | (step == self.task.steps - 1)
        correct = answered & (action == script.choices)
        paid = answered & (script.lots < np.where(correct, payoff.correct, payoff.wrong))
        mistake = np.where(moved, 0, payoff.miss_penalty) + payoff.error_penalty
        reward = paid - payoff.early_penalty * early - mistake * (answered > correct)
        if payoff.early != "ignored":
            correct = correct > np.logical_or.accumulate(early)
        return reward, answered | (early & (payoff.early == "aborts")), correct

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self._trial = self.script(1, self.np_random)
        self._actions: list[int] = []
        return self._trial.inputs[0, 0].copy(), {}

    def step(self, action: int) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        self._actions.append(int(action))
        steps = np.minimum(np.arange(len(self._actions) + 1), self.task.steps - 1)
        reward, ends, correct = self.outcome(self._trial, steps[:-1], np.array(self._actions))
        shown = self._trial.inputs[steps[-1], 0].copy()
        return shown, float(reward[-1]), bool(ends[-1]), False, {"is_success": bool(correct[-1])}
