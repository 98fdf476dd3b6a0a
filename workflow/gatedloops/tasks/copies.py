"""Copies of a Gymnasium environment in step, each held to the spaces that it declares."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv

from gatedloops import user_code
from gatedloops.errors import InputError
from gatedloops.tasks.control import Compiled
from gatedloops.tasks.trial_environment import TrialEnvironment

_MOST_VALUES = 1_000_000
"""Of one observation, and of the actions."""

_ARRAYS = (spaces.Box, spaces.Discrete, spaces.MultiDiscrete, spaces.MultiBinary)


class Copies:
    """`name` is a registered id, or `module:id`. Observations are flat and actions count from 0.

    `trials` is the environment if it can be played in whole trials, and there is then no `vector`.
    `compiled` is the vector if it is one of ours, which needs no checks.
    """

    compiled: Compiled | None = None

    def __init__(self, name: str, arguments: Mapping[str, Any], count: int, max_steps: int) -> None:
        self.name, self.count = user_code.unpinned(name), count
        self.id, before = self.name.rpartition(":")[2], dict(gymnasium.registry)
        self._code = user_code.Copy(name) if user_code.is_users(name) else None
        try:
            with self._running(f"Cannot make the environment {self.name}"):
                self._make({**arguments, "disable_env_checker": True}, max_steps)
        finally:
            self._unregister(before)

    def reset(self, seed: int) -> np.ndarray:
        self._steps = 0
        with self._running(self.name):
            return self._batch(self.vector.reset(seed=seed)[0], "observations", self.inputs)

    def step(self, actions: np.ndarray) -> tuple[Any, Any, Any, Any, Any]:
        """Observations, rewards, which terminated, which are over, and any report of success."""
        if self.compiled:
            seen, rewards, terminated, truncated, _ = self.vector.step(actions)
            return seen, rewards, terminated, terminated | truncated, None
        self._steps += 1
        with self._running(self.name):
            seen, rewards, terminated, truncated, info = self.vector.step(actions + self._first)
            terminated = self._batch(terminated, "endings").astype(bool)
            over = terminated | self._batch(truncated, "endings").astype(bool)
            success = info.get("is_success")
            return (
                self._batch(seen, "observations", self.inputs),
                self._batch(rewards, "rewards").astype(float),
                terminated,
                over | (self._steps >= self._limit),
                None if success is None else self._batch(success, "successes").astype(bool),
            )

    def _make(self, arguments: dict[str, Any], max_steps: int) -> None:
        single = gymnasium.make(self.id, **arguments)
        single.close()
        seen, acted, spec = single.observation_space, single.action_space, single.spec
        assert spec is not None
        if not isinstance(acted, spaces.Discrete):
            raise InputError(f"{self.name} needs discrete actions, but has {_brief(acted)}")
        if not _has_fixed_size(seen):
            raise InputError(
                f"{self.name} needs observations of fixed size, but has {_brief(seen)}"
            )
        self.inputs, self.actions, self._first = spaces.flatdim(seen), int(acted.n), acted.start
        if not 0 < self.inputs <= _MOST_VALUES or self.actions > _MOST_VALUES:
            raise InputError(
                f"{self.name} has {self.inputs:,} values in an observation and {self.actions:,} "
                f"actions, but each must be from 1 to {_MOST_VALUES:,}"
            )
        self._limit = spec.max_episode_steps or max_steps
        plain = not (spec.max_episode_steps or spec.additional_wrappers)
        self.trials = core if plain and type(core := single.unwrapped) is TrialEnvironment else None
        if not self.trials:
            options: dict[str, Any] = arguments | {"max_episode_steps": self._limit}
            self.vector = self._own_vector(single, options) or SyncVectorEnv(
                [lambda: _Checked(gymnasium.make(self.id, **options), self.name)] * self.count
            )
            self.compiled = self.vector if type(self.vector) is Compiled else None

    def _own_vector(
        self, single: gymnasium.Env[Any, Any], options: dict[str, Any]
    ) -> VectorEnv[Any, Any, Any] | None:
        """The environment's own vector form, where that can stand in for the single one."""
        spec, space = single.spec, single.observation_space
        if spec and spec.vector_entry_point and not spec.additional_wrappers:
            given = {key: value for key, value in options.items() if key != "disable_env_checker"}
            with suppress(TypeError):  # it need not take the single one's arguments
                vector = gymnasium.make_vec(self.id, self.count, **given)
                mode = vector.metadata.get("autoreset_mode", AutoresetMode.NEXT_STEP)
                alike = getattr(vector, "single_observation_space", space).shape == space.shape
                if isinstance(space, spaces.Box) and alike and mode == AutoresetMode.NEXT_STEP:
                    return vector
        return None

    def _batch(self, values: Any, what: str, *width: int) -> np.ndarray:
        """A copy, since an environment may go on writing to what it returned."""
        array, shape = np.array(values), (self.count, *width)
        if array.dtype.kind not in "biuf" or (len(array), array.size) != (
            self.count,
            self.count * (width[0] if width else 1),
        ):
            raise InputError(
                f"{self.name} must give {what} as numbers shaped {shape}, "
                f"but gave {array.dtype} shaped {array.shape}"
            )
        return array.reshape(shape)

    @contextmanager
    def _running(self, culprit: str) -> Iterator[None]:
        with self._code.active() if self._code else nullcontext(), user_code.explained(culprit):
            yield

    def _unregister(self, before: dict[str, Any]) -> None:
        """So that no later run meets this copy's classes."""
        if self._code and not self._code.sources.installed:
            for key, spec in list(gymnasium.registry.items()):
                maker = spec.entry_point or spec.vector_entry_point
                module = maker if isinstance(maker, str) else getattr(maker, "__module__", "")
                top = module.partition(":")[0].partition(".")[0]
                if key not in before and (key == self.id or top in self._code.names):
                    del gymnasium.registry[key]
            gymnasium.registry.update(before)


class _Checked(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Flattens observations, after checking them. Flattening alone would hide most mistakes."""

    def __init__(self, env: gymnasium.Env[Any, Any], name: str) -> None:
        super().__init__(env)
        self.name, self.space = name, env.observation_space
        self.observation_space = spaces.flatten_space(self.space)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> Any:
        if seed is not None and user_code.is_users(self.name):  # it may not seed itself
            gymnasium.Env.reset(self.unwrapped, seed=seed)
            self.space.seed(seed + 2**62)
            self.action_space.seed(seed + 2**63)
        result = self.env.reset(seed=seed, options=options)
        if not (isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], Mapping)):
            raise InputError(f"{self.name}: reset must return an observation and an info dict")
        return self._flat(result[0]), {}

    def step(self, action: Any) -> Any:
        seen, reward, terminated, truncated, info = self.env.step(action)
        report = {"is_success": bool(info["is_success"])} if "is_success" in info else {}
        if not isinstance(reward, int | float):
            array = np.asarray(reward)
            if array.size != 1 or array.dtype.kind not in "biuf":
                raise InputError(f"{self.name} gave the reward {_brief(reward)}, not one number")
            reward = array.item()
        return self._flat(seen), reward, bool(terminated), bool(truncated), report

    def _flat(self, seen: Any) -> Any:
        if not _fits(self.space, seen):
            shape = f" shaped {seen.shape}" if isinstance(seen, np.ndarray) else ""
            raise InputError(
                f"{self.name} declares observations in {_brief(self.space)}, "
                f"but gave {_brief(seen)}{shape}"
            )
        return spaces.flatten(self.space, seen)


def _fits(space: spaces.Space[Any], value: Any) -> bool:
    """A Box's bounds are not held to, since nothing here relies on them."""
    if isinstance(space, spaces.Dict):
        complete = isinstance(value, Mapping) and value.keys() >= space.spaces.keys()
        return complete and all(_fits(part, value[key]) for key, part in space.items())
    if isinstance(space, spaces.Tuple):
        complete = isinstance(value, tuple | list | np.ndarray) and len(value) == len(space)
        return complete and all(map(_fits, space, value))
    if not isinstance(space, _ARRAYS):
        return space.contains(value)
    array, is_box = np.asarray(value), isinstance(space, spaces.Box)
    if is_box and array.shape == space.shape and array.dtype == space.dtype:
        return True
    shape = space.shape or ()
    if array.dtype.kind not in "biuf" or array.squeeze().shape != tuple(n for n in shape if n != 1):
        return False
    cast = array.astype(space.dtype)
    whole = cast.dtype.kind == "f" or np.array_equal(cast, array)
    return whole and (is_box or space.contains(cast.reshape(shape)))


def _has_fixed_size(space: spaces.Space[Any]) -> bool:
    with suppress(NotImplementedError):
        return space.is_np_flattenable
    return False


def _brief(value: Any) -> str:
    return " ".join(repr(value).split())[:100]
