"""One step of many cart-poles or mountain cars, with Gymnasium's constants."""

import math

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.jit import inline, kernel

Doubles = NDArray[np.float64]

CART_POLE, MOUNTAIN_CAR = range(2)


@kernel
def advance(
    kind: int,
    states: Doubles,
    actions: NDArray[np.int64],
    rewards: Doubles,
    terminated: NDArray[np.bool_],
) -> None:
    """Move the states, and fill the last two."""
    for k in range(len(states)):
        rewards[k], terminated[k] = move(kind, states[k], actions[k])


@inline
def move(kind: int, state: Doubles, action: int) -> tuple[float, bool]:
    """Move one state. Gives the reward, and whether the episode has terminated."""
    return _cart_pole(state, action) if kind == CART_POLE else _mountain_car(state, action)


@inline
def _cart_pole(state: Doubles, action: int) -> tuple[float, bool]:
    mass, pole_mass, half_length, gravity, dt = 1.1, 0.1, 0.5, 9.8, 0.02
    x, speed, angle, spin = state[0], state[1], state[2], state[3]
    force = 0.0 if action == 2 else 10.0 if action == 1 else -10.0
    sine, cosine = math.sin(angle), math.cos(angle)
    push = (force + pole_mass * half_length * spin**2 * sine) / mass
    inertia = half_length * (4 / 3 - pole_mass * cosine**2 / mass)
    turn = (gravity * sine - cosine * push) / inertia
    state[0], state[2] = x + dt * speed, angle + dt * spin
    state[1] += dt * (push - pole_mass * half_length * turn * cosine / mass)
    state[3] += dt * turn
    return 1.0, abs(state[0]) > 2.4 or abs(state[2]) > 0.2


@inline
def _mountain_car(state: Doubles, action: int) -> tuple[float, bool]:
    speed = state[1] + 0.001 * (action - 1) - 0.0025 * math.cos(3 * state[0])
    speed = min(max(speed, -0.07), 0.07)
    x = min(max(state[0] + speed, -1.2), 0.6)
    state[0], state[1] = x, 0 if x == -1.2 and speed < 0 else speed
    return 0.45 * math.sin(3 * x) - 0.45, x >= 0.5 and speed >= 0
