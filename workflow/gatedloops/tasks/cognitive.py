"""Two-choice tasks. The outputs are to hold fixation, to choose left and to choose right.

The first input is the fixation cue. Each stimulus is a pair of channels, (1 + s) / 2 and
(1 - s) / 2, where s is positive for left. Go/NoGo wants fixation held where s is negative.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops import user_code
from gatedloops.errors import InputError
from gatedloops.tasks.protocol import CognitiveTask

FIXATE, LEFT, RIGHT = range(3)
OUTPUTS = 3

Floats = NDArray[np.float32]

_ANSWERS, _CONTEXTS, _SIDES = np.eye(OUTPUTS, dtype=np.float32), np.eye(2), np.array([1.0, -1.0])


class Trials(NamedTuple):
    """Shaped (step, trial, channel). `choices` has each trial's correct output.

    `strengths` has the strength of each trial's relevant stimulus.
    """

    inputs: Floats
    targets: Floats
    choices: NDArray[np.int64]
    strengths: NDArray[np.float64]


class _Stimulus(NamedTuple):
    """Shaped (trial, channel). A context is shown without noise for the whole trial."""

    channels: NDArray[np.float64]
    evidence: NDArray[np.float64]
    context: NDArray[np.float64] | None = None


def _evidence(task: CognitiveTask, shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    signed = np.array([*task.strengths, *(-s for s in task.strengths)])
    return signed.take(rng.integers(len(signed), size=shape))


def _pairs(evidence: np.ndarray) -> np.ndarray:
    return (1 + evidence[..., None] * _SIDES) / 2


def _decision(task: CognitiveTask, count: int, rng: np.random.Generator) -> _Stimulus:
    evidence = _evidence(task, (count,), rng)
    return _Stimulus(_pairs(evidence), evidence)


def _multisensory(task: CognitiveTask, count: int, rng: np.random.Generator) -> _Stimulus:
    """The same evidence reaches vision, hearing or both."""
    evidence = _evidence(task, (count,), rng)
    senses = np.array([[1, 1, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1]])[rng.integers(3, size=count)]
    return _Stimulus(np.tile(_pairs(evidence), 2) * senses, evidence)


def _mante(task: CognitiveTask, count: int, rng: np.random.Generator) -> _Stimulus:
    """Motion and colour are independent, and the context says which to report."""
    evidence, cued = _evidence(task, (count, 2), rng), rng.integers(2, size=count)
    relevant = evidence[np.arange(count), cued]
    return _Stimulus(_pairs(evidence).reshape(count, 4), relevant, _CONTEXTS.take(cued, 0))


_STIMULI: dict[str, Callable[[CognitiveTask, int, np.random.Generator], _Stimulus]] = {
    "go_nogo": _decision,
    "dm_fixed": _decision,
    "dm_rt": _decision,
    "multisensory": _multisensory,
    "mante": _mante,
}


_CHANNELS: dict[str, int] = {}
"""Of each user's task that has been drawn from."""


def draw_trials(task: CognitiveTask, count: int, rng: np.random.Generator) -> Trials:
    draw = _one_stimulus if task.kind in _STIMULI else _cued if task.kind == "cued" else _users
    inputs, evidence = draw(task, count, rng)
    choices = np.where(evidence > 0, LEFT, FIXATE if task.kind == "go_nogo" else RIGHT)
    answer = task.answer
    inputs[: answer.start, :, 0] = 1
    targets = np.zeros((task.steps, count, OUTPUTS), np.float32)
    targets[: answer.start, :, FIXATE] = 1
    targets[answer] = _ANSWERS.take(choices, 0)
    return Trials(inputs, targets, choices, np.abs(evidence))


def _one_stimulus(
    task: CognitiveTask, count: int, rng: np.random.Generator
) -> tuple[Floats, np.ndarray]:
    """In the reaction-time task the stimulus stays on."""
    channels, evidence, context = _STIMULI[task.kind](task, count, rng)
    shown = task.answer if task.kind == "dm_rt" else task.period("stimulus")
    first = 1 if context is None else 1 + context.shape[1]
    inputs = np.zeros((task.steps, count, first + channels.shape[1]), np.float32)
    if context is not None:
        inputs[0, :, 1:first] = context
        inputs[1:] = inputs[0]
    _show(inputs[shown, :, first:], channels, task, rng)
    return inputs, -evidence if task.reversed else evidence


def _cued(task: CognitiveTask, count: int, rng: np.random.Generator) -> tuple[Floats, np.ndarray]:
    """Low or high pulses, at least 70 % of one kind, say whether to follow vision or hearing."""
    evidence, cue = _evidence(task, (count, 2), rng), rng.integers(2, size=count)
    inputs = np.zeros((task.steps, count, 7), np.float32)
    pulses = inputs[task.period("stimulus"), :, 1:3]
    order = rng.random(pulses.shape[:2]).argsort(0)
    agrees = order < len(pulses) * rng.uniform(0.7, 1, count)
    pulses[..., 1] = agrees == cue
    pulses[..., 0] = agrees != cue
    _show(inputs[task.period("target"), :, 3:], _pairs(evidence).reshape(count, 4), task, rng)
    return inputs, evidence[np.arange(count), cue ^ task.reversed]


def _users(task: CognitiveTask, count: int, rng: np.random.Generator) -> tuple[Floats, np.ndarray]:
    """Their function gives the stimulus and the evidence. The fixation cue and noise are added."""
    with user_code.using(task.digest) as function, user_code.explained(task.kind):
        user_code.reseed(rng)
        result = function(task, count, rng)
        parts = list(map(np.asarray, result)) if isinstance(result, tuple | list) else []
    if [(p.ndim, p.shape[:2]) for p in parts] != [(3, (task.steps, count)), (1, (count,))]:
        given = [part.shape for part in parts[:3]] or type(result).__name__
        raise InputError(
            f"{task.kind} must return a stimulus shaped ({task.steps} steps, {count} trials, "
            f"channels) and each trial's evidence, but gave {given}"
        )
    if unreal := [part.dtype for part in parts if part.dtype.kind not in "biuf"]:
        raise InputError(f"{task.kind} must return real numbers, but gave {unreal[0]}")
    stimulus, evidence = (part.astype(float) for part in parts)
    if not (np.abs(stimulus) <= np.finfo(np.float32).max).all():
        raise InputError(f"{task.kind} must give a finite stimulus, but gave NaN or infinity")
    if not (np.isfinite(evidence) & (evidence != 0)).all():
        raise InputError(f"{task.kind} must give evidence that is finite and never 0")
    channels = stimulus.shape[2]
    if channels != (usual := _CHANNELS.setdefault(task.model_dump_json(), channels)):
        raise InputError(f"{task.kind} gave {usual} channels at first, and then {channels}")
    inputs = np.zeros((task.steps, count, 1 + stimulus.shape[2]), np.float32)
    _show(inputs[..., 1:], stimulus, task, rng)
    return inputs, -evidence if task.reversed else evidence


def _show(
    inputs: Floats, channels: np.ndarray, task: CognitiveTask, rng: np.random.Generator
) -> None:
    noisy = rng.standard_normal(inputs.shape, np.float32)
    noisy *= task.noise_sd
    noisy += channels
    inputs[:] = noisy
