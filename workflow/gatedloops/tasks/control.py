"""The paper's cart-pole and mountain car, as changes to Gymnasium's.

Each also has a compiled vector form, which the tests hold to the same trajectories.
"""

from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.classic_control import CartPoleEnv, MountainCarEnv
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gatedloops.tasks import control_kernel as control


class CartPole(CartPoleEnv):
    """The actions are to push left, to push right and not to push. The pole falls at 0.2 rad."""

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__(render_mode=render_mode)
        self.action_space = spaces.Discrete(3)  # type: ignore[assignment]
        self.theta_threshold_radians, self.push = 0.2, self.force_mag

    def step(self, action: Any) -> Any:
        self.force_mag = 0.0 if action == 2 else self.push
        return super().step(action)


class MountainCar(MountainCarEnv):
    """Each step's reward is the car's height less 1."""

    def step(self, action: Any) -> Any:
        observation, _, *rest = super().step(action)
        return observation, float(self._height(self.state[0]) - 1), *rest


class Compiled(VectorEnv[Any, Any, Any]):
    """`kind` is the kernel's. `starts` has the lowest starting state and the width of its range."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        single: Env[Any, Any],
        kind: int,
        starts: list[list[float]],
        num_envs: int,
        max_episode_steps: int,
    ) -> None:
        self.kind, self.starts = kind, np.array(starts)
        self.num_envs, self.limit = num_envs, max_episode_steps
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, num_envs)
        self.observation_space = batch_space(single.observation_space, num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> Any:
        super().reset(seed=seed)
        self.state, self.steps = self._start(self.num_envs), np.zeros(self.num_envs, int)
        self.ended = np.empty(0, int)
        return self.state.astype(np.float32), {}

    def step(self, actions: Any) -> Any:
        rewards, terminated = np.empty(self.num_envs), np.empty(self.num_envs, bool)
        actions = np.asarray(actions, np.int64).reshape(self.num_envs)
        control.advance(self.kind, self.state, actions, rewards, terminated)
        self.steps += 1
        if len(ended := self.ended):
            self.state[ended], self.steps[ended] = self._start(len(ended)), 0
            rewards[ended], terminated[ended] = 0, False
        truncated = self.steps >= self.limit
        (self.ended,) = (terminated | truncated).nonzero()
        return self.state.astype(np.float32), rewards, terminated, truncated, {}

    def _start(self, count: int) -> np.ndarray:
        low, span = self.starts
        return low + span * self.np_random.random((count, len(low)))


def cart_poles(num_envs: int, max_episode_steps: int) -> VectorEnv[Any, Any, Any]:
    starts = [[-0.05] * 4, [0.1] * 4]
    return Compiled(CartPole(), control.CART_POLE, starts, num_envs, max_episode_steps)


def mountain_cars(num_envs: int, max_episode_steps: int) -> VectorEnv[Any, Any, Any]:
    starts = [[-0.6, 0], [0.2, 0]]
    return Compiled(MountainCar(), control.MOUNTAIN_CAR, starts, num_envs, max_episode_steps)
