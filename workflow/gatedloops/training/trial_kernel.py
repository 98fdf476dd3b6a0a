"""A gated circuit's updates on one batch after another, in one call.

Between the kernels of a small circuit, Python would take longer than they do.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.models.gated.direct import Direct, require_array
from gatedloops.models.gated.direct_kernel import (
    Parameters,
    Returning,
    Running,
    backward,
    begin,
    forward,
)
from gatedloops.models.noise import Noise, fill, room_for_noise
from gatedloops.simd.jit import inline, kernel, trusting
from gatedloops.simd.lanes import Floats
from gatedloops.training.descent import Descent
from gatedloops.training.descent_kernel import Settings, Vector, clear, step
from gatedloops.training.losses import CrossEntropy, SquaredError, Terms, score

_NO_STATE = np.empty(0, np.uint32)


class _Batch(NamedTuple):
    """Room for one. `noise` is a view of `drawn`, and the last two are views too."""

    inputs: Floats
    targets: Floats
    outputs: Floats
    slopes: Floats
    drawn: Floats
    noise: Floats
    flat_inputs: Floats
    flat_slopes: Floats


class Drill:
    """Descends the `loss` of a circuit's `direct` form."""

    def __init__(self, direct: Direct, loss: SquaredError | CrossEntropy) -> None:
        self._direct, self._loss = direct, loss
        self._made: dict[tuple[int, ...], tuple[Terms, _Batch]] = {}

    def descend(
        self,
        descent: Descent,
        inputs: Floats,
        targets: Floats,
        size: int,
        noise: Noise | None = None,
    ) -> list[float]:
        """Update on each `size` trials in turn, and on any that are left. Gives the losses.

        The `targets` are those of the last steps, or of all. An overflow's loss is NaN.
        """
        (steps, trials), scored = inputs.shape[:2], min(len(targets), len(inputs))
        require_array("inputs", inputs, steps, trials, self._direct.inputs)
        require_array("targets", targets, scored, trials, self._direct.outputs)
        state, losses, first = noise.state if noise else _NO_STATE, list[float](), 0
        while first < trials:
            size = min(size, trials - first)
            room, found = self._direct.room(steps, size), np.empty((trials - first) // size)
            if (key := (steps, scored, room.rows, size, size if noise else 0)) not in self._made:
                self._made[key] = self._make(*key)
            circuit = (room.run, room.parameters, room.returning)
            given = (*circuit, *descent.for_kernels(), *self._made[key])
            done = _descend(*given, inputs, targets, state, first, found)
            losses += found[:done].tolist()
            if done < len(found):
                descent.step_back()
                losses.append(math.nan)
            first += min(done + 1, len(found)) * size
        return losses

    def _make(
        self, steps: int, scored: int, rows: int, trials: int, noisy: int
    ) -> tuple[Terms, _Batch]:
        direct = self._direct
        inputs = np.zeros((steps, rows, direct.inputs), np.float32)
        targets = np.empty((scored, trials, direct.outputs), np.float32)
        outputs, slopes = np.zeros((2, steps, rows, direct.outputs), np.float32)
        drawn, noise = room_for_noise(steps, noisy, direct.units)
        flat = inputs.reshape(-1, direct.inputs), slopes.reshape(-1, direct.outputs)
        batch = _Batch(inputs, targets, outputs, slopes, drawn, noise, *flat)
        return self._loss.terms(scored, direct.outputs), batch


@trusting
@kernel
def _descend(
    run: Running,
    parameters: Parameters,
    returning: Returning,
    vector: Vector,
    settings: Settings,
    terms: Terms,
    batch: _Batch,
    inputs: Floats,
    targets: Floats,
    state: NDArray[np.uint32],
    first: int,
    losses: NDArray[np.float64],
) -> int:
    """Fill the `losses` from trial `first` on, and return how many came before any overflow."""
    size, unscored = batch.targets.shape[1], len(inputs) - len(targets)
    for update in range(len(losses)):
        _take(inputs, first + update * size, size, batch.inputs)
        _take(targets, first + update * size, size, batch.targets)
        fill(state, batch.drawn)
        begin(run, parameters)
        forward(run, batch.inputs, batch.noise, batch.outputs)
        outputs, slopes = batch.outputs[unscored:], batch.slopes[unscored:]
        losses[update] = score(terms, outputs, batch.targets, slopes)
        clear(vector)
        backward(run, parameters, returning, batch.flat_inputs, batch.flat_slopes)
        if not (math.isfinite(losses[update]) and step(vector, settings)):
            return update
    return len(losses)


@inline
def _take(trials: Floats, first: int, size: int, batch: Floats) -> None:
    """A step's trials are contiguous, so the last index may run on through them."""
    for time in range(len(trials)):
        source, target = trials[time, first], batch[time, 0]
        for k in range(np.uint64(size * trials.shape[2])):
            target[k] = source[k]
