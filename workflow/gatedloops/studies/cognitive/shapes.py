"""The shape of noise-free activity in the delay, and activity whose shape is known."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from gatedloops.analysis import trajectories
from gatedloops.analysis.trajectories import Floats, project
from gatedloops.models.architecture import STEP_MS
from gatedloops.tasks.protocol import CognitiveTask

COMPONENTS = 3

_LATE_STIMULUS_STEPS = 5
_CYCLE_TURNS, _CYCLE_FACTOR, _SEQUENCE_PERCENT = 1.5, 2, 10


def shape(rates: Floats, task: CognitiveTask, trained_on: CognitiveTask) -> dict[str, float]:
    """Of rates shaped (step, trial, unit). What is true or false needs only one trial to show it.

    A trial `oscillates` if its direction of motion turns a full circle. It is `cycling` if that
    turns one and a half, and its speed in the delay's last third is within twofold of the third
    before. `drift` is how far the state's direction has moved since the trained delay ended.
    """
    delay, paths = task.period("delay"), project(rates, COMPONENTS)
    speeds, turns = trajectories.speed(paths), trajectories.turns(paths[delay])
    speed = speeds.mean(1)
    _, middle, last = (part.sum(0) / max(len(part), 1) for part in np.array_split(speeds[delay], 3))
    steady = (last < _CYCLE_FACTOR * middle) & (middle < _CYCLE_FACTOR * last)
    repeating = [100 * trajectories.repeating_share(t) for t in rates[delay].transpose(1, 0, 2)]
    ends = rates[[min(delay.stop, t.period("delay").stop) - 1 for t in (task, trained_on)]]
    with np.errstate(divide="ignore", invalid="ignore"):
        end, usual_end = (state / np.linalg.norm(state) for state in ends)
        return {
            "bump": speed[delay].max() / speed[: delay.start][-_LATE_STIMULUS_STEPS:].mean(),
            "final_speed": speed[delay.stop - 1] / speed[: delay.stop].max(),
            "oscillation": trajectories.oscillation(paths[delay]),
            "turns": float(turns.max()),
            "oscillates": bool(turns.max() >= 1),
            "cycling": bool((steady & (turns >= _CYCLE_TURNS)).any()),
            "repeating_percent": float(np.mean(repeating)),
            "repeats": max(repeating) >= _SEQUENCE_PERCENT,
            "drift": float(np.linalg.norm(end - usual_end)),
        }


def roughness(stages: Iterable[Floats], updates: int) -> float:
    """How far the pattern of rates, each stage's shaped (step, trial, unit), moves in an update."""
    centred = (rates - rates.mean((0, 1)) for rates in stages)
    patterns = (each / np.linalg.norm(each) for each in centred)
    return float(sum(np.linalg.norm(b - a) for a, b in pairwise(patterns)) / updates)


def planted_rates(task: CognitiveTask, rotating: bool, rng: np.random.Generator) -> Floats:
    """Two classes of 64 units, which settle with τ = 100 ms or else rotate from the delay on."""
    time_ms = STEP_MS * np.arange(1, task.steps + 1)
    in_delay = (time_ms - STEP_MS * task.period("delay").start).clip(0)
    phase = 2 * np.pi * rotating * in_delay / rng.uniform(400, 700)
    state = (1 - np.exp(-time_ms / 100)) * np.exp(1j * phase)
    tuning = np.exp(2j * np.pi * rng.random(64))
    return 1 + (state[:, None, None] * np.array([[1], [-1]]) * tuning).real
