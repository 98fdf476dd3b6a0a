"""The environments as pure JAX functions of a key and a state, in the manner of gymnax."""

from collections.abc import Callable
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array

from gatedloops.tasks.cognitive import FIXATE, LEFT, RIGHT
from gatedloops.tasks.protocol import CognitiveTask, Payoff


class Control(NamedTuple):
    """`step(states, actions)` gives states, rewards and which terminated. The state is observed."""

    lowest: tuple[float, ...]
    highest: tuple[float, ...]
    step: Callable[[Array, Array], tuple[Array, Array, Array]]
    limit: int = 200

    def reset(self, key: Array, count: int) -> Array:
        low, high = jnp.array(self.lowest), jnp.array(self.highest)
        return jax.random.uniform(key, (count, len(low)), minval=low, maxval=high)


def _cart_pole(states: Array, actions: Array) -> tuple[Array, Array, Array]:
    _, speed, angle, spin = states.T
    force = jnp.where(actions == 2, 0, jnp.where(actions == 1, 10.0, -10.0))
    sine, cosine = jnp.sin(angle), jnp.cos(angle)
    push = (force + 0.05 * spin**2 * sine) / 1.1
    turn = (9.8 * sine - cosine * push) / (0.5 * (4 / 3 - 0.1 * cosine**2 / 1.1))
    states += 0.02 * jnp.stack([speed, push - 0.05 * turn * cosine / 1.1, spin, turn], 1)
    return states, jnp.ones(len(states)), (abs(states[:, 0]) > 2.4) | (abs(states[:, 2]) > 0.2)


def _mountain_car(states: Array, actions: Array) -> tuple[Array, Array, Array]:
    x, speed = states.T
    speed = jnp.clip(speed + 0.001 * (actions - 1) - 0.0025 * jnp.cos(3 * x), -0.07, 0.07)
    x = jnp.clip(x + speed, -1.2, 0.6)
    states = jnp.stack([x, jnp.where((x == -1.2) & (speed < 0), 0, speed)], 1)
    return states, 0.45 * jnp.sin(3 * x) - 0.45, (x >= 0.5) & (speed >= 0)


CONTROLS = {
    "gatedloops/CartPole-v0": Control((-0.05,) * 4, (0.05,) * 4, _cart_pole),
    "gatedloops/MountainCar-v0": Control((-0.6, 0), (-0.4, 0), _mountain_car),
}


def mante_script(task: CognitiveTask, key: Array, count: int) -> tuple[Array, Array, Array]:
    """The parts of a `Script`."""
    keys, shown = jax.random.split(key, 4), task.period("stimulus")
    signed = jnp.array([*task.strengths, *(-s for s in task.strengths)])
    evidence = jax.random.choice(keys[0], signed, (count, 2))
    cued = jax.random.randint(keys[1], (count,), 0, 2)
    channels = ((1 + evidence[..., None] * jnp.array([1, -1])) / 2).reshape(count, 4)
    noise = jax.random.normal(keys[2], (shown.stop - shown.start, count, 4))
    inputs = jnp.zeros((task.steps, count, 7)).at[: task.answer.start, :, 0].set(1)
    inputs = inputs.at[:, :, 1:3].set(jax.nn.one_hot(cued, 2))
    inputs = inputs.at[shown, :, 3:].set(channels + task.noise_sd * noise)
    choices = jnp.where(evidence[jnp.arange(count), cued] > 0, LEFT, RIGHT)
    return inputs, choices, jax.random.uniform(keys[3], (count,))


def trial_outcome(
    task: CognitiveTask, payoff: Payoff, choices: Array, lots: Array, actions: Array
) -> tuple[Array, Array]:
    """The rewards and endings of whole trials, shaped (step, trial)."""
    step = jnp.arange(task.steps)[:, None]
    moved, in_time = actions != FIXATE, step >= task.answer.start
    early, answered = moved > in_time, (moved & in_time) | (step == task.steps - 1)
    correct = answered & (actions == choices)
    paid = answered & (lots < jnp.where(correct, payoff.correct, payoff.wrong))
    mistake = jnp.where(moved, 0, payoff.miss_penalty) + payoff.error_penalty
    rewards = paid - payoff.early_penalty * early - mistake * (answered > correct)
    return rewards, answered | (early & (payoff.early == "aborts"))
