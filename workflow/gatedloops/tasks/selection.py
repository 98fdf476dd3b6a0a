"""Report the colour of the cued square, after Panichello and Buschman (2021).

The inputs are the fixation cue, a ring of colour channels for the upper and for the lower place,
and four cue symbols. The outputs are to hold fixation and to report each colour.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.tasks.cognitive import FIXATE, Trials
from gatedloops.tasks.protocol import SelectionTask

COLOURS = 8
INPUTS, OUTPUTS = 1 + 2 * COLOURS + 4, 1 + COLOURS


class Selection(NamedTuple):
    """For each trial: whether the cue follows the squares, the cued place (0 is the upper), the set
    of cue symbols, whether the other square is shown, and the colours at the two places."""

    retro: NDArray[np.bool_]
    cued: NDArray[np.int64]
    symbols: NDArray[np.int64]
    both: NDArray[np.bool_]
    colours: NDArray[np.int64]

    @classmethod
    def draw(cls, count: int, two_squares: float, rng: np.random.Generator) -> "Selection":
        (retro, cued, symbols), both = (
            rng.integers(2, size=(3, count)),
            rng.random(count) < two_squares,
        )
        return cls(retro > 0, cued, symbols, both, rng.integers(COLOURS, size=(count, 2)))

    def colour(self, cued: bool = True) -> NDArray[np.int64]:
        return self.colours[np.arange(len(self.cued)), self.cued if cued else 1 - self.cued]


def show(task: SelectionTask, trials: Selection, rng: np.random.Generator) -> Trials:
    count = len(trials.cued)
    turn = 2 * np.pi / COLOURS * (np.arange(COLOURS) - trials.colours[..., None])
    present = trials.both[:, None] | (np.arange(2) == trials.cued[:, None])
    squares, cue = np.zeros((2, count, INPUTS), np.float32)
    squares[:, 1:-4] = (np.exp(task.tuning * (np.cos(turn) - 1)) * present[..., None]).reshape(
        count, -1
    )
    cue[np.arange(count), 2 * trials.symbols + trials.cued - 4] = 1
    inputs = task.noise_sd * rng.standard_normal((task.steps, *cue.shape), np.float32)
    inputs[task.period("first")] += np.where(trials.retro[:, None], squares, cue)
    inputs[task.period("second")] += np.where(trials.retro[:, None], cue, squares)
    answer, choices = task.period("response"), 1 + trials.colour()
    inputs[: answer.start, :, 0] += 1
    targets = np.zeros((task.steps, count, OUTPUTS), np.float32)
    targets[: answer.start, :, FIXATE] = 1
    targets[answer, np.arange(count), choices] = 1
    return Trials(inputs, targets, choices, np.where(trials.both, 1.0, 2.0))


def draw_trials(task: SelectionTask, count: int, rng: np.random.Generator) -> Trials:
    """Retro-cue and pro-cue trials, mixed."""
    return show(task, Selection.draw(count, task.two_squares, rng), rng)


def draw_hardest(task: SelectionTask, count: int, rng: np.random.Generator) -> Trials:
    """Retro-cue trials with two squares: the only ones in which a memory must be selected."""
    return show(task, Selection.draw(count, 1, rng)._replace(retro=np.ones(count, bool)), rng)
