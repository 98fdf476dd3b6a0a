"""One step of many cart-poles or mountain cars, with Gymnasium's constants."""

import math

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.jit import kernel

Doubles = NDArray[np.float64]


@kernel
def cart_pole(
    states: Doubles, actions: NDArray[np.int64], rewards: Doubles, terminated: NDArray[np.bool_]
) -> None:
    mass, pole_mass, half_length, gravity, dt = 1.1, 0.1, 0.5, 9.8, 0.02
    for k in range(len(states)):
        x, speed, angle, spin = states[k]
        force = 0.0 if actions[k] == 2 else 10.0 if actions[k] == 1 else -10.0
        sine, cosine = math.sin(angle), math.cos(angle)
        push = (force + pole_mass * half_length * spin**2 * sine) / mass
        inertia = half_length * (4 / 3 - pole_mass * cosine**2 / mass)
        turn = (gravity * sine - cosine * push) / inertia
        states[k, 0], states[k, 2] = x + dt * speed, angle + dt * spin
        states[k, 1] += dt * (push - pole_mass * half_length * turn * cosine / mass)
        states[k, 3] += dt * turn
        rewards[k], terminated[k] = 1, abs(states[k, 0]) > 2.4 or abs(states[k, 2]) > 0.2


@kernel
def mountain_car(
    states: Doubles, actions: NDArray[np.int64], rewards: Doubles, terminated: NDArray[np.bool_]
) -> None:
    for k in range(len(states)):
        speed = states[k, 1] + 0.001 * (actions[k] - 1) - 0.0025 * math.cos(3 * states[k, 0])
        speed = min(max(speed, -0.07), 0.07)
        x = min(max(states[k, 0] + speed, -1.2), 0.6)
        states[k, 0], states[k, 1] = x, 0 if x == -1.2 and speed < 0 else speed
        rewards[k], terminated[k] = 0.45 * math.sin(3 * x) - 0.45, x >= 0.5 and speed >= 0
