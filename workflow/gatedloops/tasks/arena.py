"""Paths through an arena, what is seen along them, and the place code of a position.

Lengths are in metres, with the origin at the arena's centre.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.models.architecture import STEP_MS
from gatedloops.randomness import stream
from gatedloops.tasks.protocol import Navigation

Doubles = NDArray[np.float64]

_PLASTIC = 1.324717957244746
_PIXEL_M, _WAVELENGTH_M, _WAVES = 0.04, 2.0, 6


class Paths(NamedTuple):
    """Shaped (step, path, …). `positions` starts with one more row, for the start.

    The inputs are the velocity in m/s, and two principal components of the view.
    """

    inputs: NDArray[np.float32]
    positions: Doubles


class Arena:
    """The floor has a smooth pattern of light and shade. It and `centres` depend on no seed."""

    def __init__(self, task: Navigation) -> None:
        self.task, rng = task, stream(0, task.shape)
        # An additive recurrence covers the floor evenly, without the axes of a lattice.
        even = np.arange(2 * task.places + 8)[:, None] / [_PLASTIC, _PLASTIC**2] % 1
        spread = task.radius_m * (2 * even - 1)
        self.centres = rng.permutation(spread[self.contains(spread)][: task.places])
        self._waves = rng.normal(0, 2 * np.pi / _WAVELENGTH_M, (2, _WAVES))
        self._phases = rng.uniform(0, 2 * np.pi, _WAVES)
        views = self._view(self.scatter(2000, rng), rng.uniform(0, 2 * np.pi, 2000))
        self._mean_view = views.mean(0)
        variances, axes = np.linalg.eigh(np.cov(views.T))
        self._components = axes[:, -2:] * np.sign(axes[0, -2:]) / np.sqrt(variances[-1])
        self.view_variance = variances[-2:].sum() / variances.sum()

    def contains(self, positions: Doubles) -> NDArray[np.bool_]:
        order = 2 if self.task.shape == "circle" else np.inf
        return np.linalg.norm(positions, order, axis=-1) <= self.task.radius_m

    def scatter(self, count: int, rng: np.random.Generator) -> Doubles:
        drawn = rng.uniform(-self.task.radius_m, self.task.radius_m, (2 * count + 50, 2))
        return drawn[self.contains(drawn)][:count]

    def walk(self, count: int, rng: np.random.Generator) -> Paths:
        """The heading drifts. Where a step would leave the arena, it turns towards the centre."""
        task, dt = self.task, STEP_MS / 1000
        positions = [task.start_share * self.scatter(count, rng)]
        heading, headings = rng.uniform(0, 2 * np.pi, count), []
        for _ in range(task.steps):
            heading = heading + dt * rng.normal(0, task.turn_sd, count)
            stride = dt * task.speed * rng.normal(1, task.speed_spread, (count, 1))
            x, y = positions[-1].T
            reached = positions[-1] + stride * _along(heading)
            if not (stays := self.contains(reached)).all():
                heading = np.where(stays, heading, np.arctan2(-y, -x))
                reached = positions[-1] + stride * _along(heading)
            headings.append(heading)
            positions.append(reached)
        path = np.array(positions)
        seen = (self._view(path[1:], np.array(headings)) - self._mean_view) @ self._components
        return Paths(np.concatenate([np.diff(path, axis=0) / dt, seen], 2, dtype=np.float32), path)

    def place_code(self, positions: Doubles) -> NDArray[np.float32]:
        """Gaussian fields, scaled to sum to 1 at each position."""
        scaled = (self.centres / self.task.field_sd_m**2).astype(np.float32)
        closeness = positions.astype(np.float32) @ scaled.T
        closeness -= (scaled * self.centres).sum(1, "f4") / 2
        closeness -= closeness.max(-1, keepdims=True)
        # The floor keeps denormal numbers, which are slow, out of the gradients.
        code = np.exp(closeness.clip(-30, 0, out=closeness), out=closeness)
        code /= code.sum(-1, keepdims=True)
        return code

    def decode(self, code: np.ndarray) -> Doubles:
        """The mean centre, weighted by a code that sums to 1."""
        return code @ self.centres

    def _view(self, positions: Doubles, headings: Doubles) -> Doubles:
        """The luminance of 8 × 8 points on the floor ahead."""
        ahead, aside = (_PIXEL_M * grid.ravel() for grid in np.mgrid[1:9, -3.5:4])
        phase, forward, across = (
            (vector @ self._waves).astype(np.float32)[..., None]
            for vector in (positions, _along(headings), _along(headings + np.pi / 2))
        )
        offsets = np.float32(ahead) * forward + np.float32(aside) * across
        return np.sin(phase + np.float32(self._phases[:, None]) + offsets).sum(-2)


def _along(heading: Doubles) -> Doubles:
    return np.stack([np.cos(heading), np.sin(heading)], -1)
