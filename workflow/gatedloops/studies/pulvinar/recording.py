"""A trained three-area circuit's activity on trials with two squares."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops.analysis.scores import percent
from gatedloops.models.architecture import STEP_MS
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.models.noise import Noise
from gatedloops.store.workspace import Workspace
from gatedloops.studies.pulvinar.probes import WINDOW_STEPS
from gatedloops.tasks.protocol import SelectionTask
from gatedloops.tasks.selection import COLOURS, Selection, show
from gatedloops.training.gated_files import load_final
from gatedloops.training.trials import correct

KINDS = ("retro", "pro")
TIMES_MS = STEP_MS * np.arange(1 - WINDOW_STEPS, WINDOW_STEPS + 1)
"""When each step of a window ends."""


class Recording(NamedTuple):
    trials: Selection
    rates: Tensor
    accuracy: float


def scaled_network(run: Workspace, gain: float) -> GatedCircuit:
    """With the pulvinar's output times `gain`. With no pulvinar, the links are times its square."""
    network = load_final(run.parents["network"]).requires_grad_(False)
    if network.name == "vanilla":
        network.w.mul_(1 + (gain**2 - 1) * network.get_buffer("coupled_mask"))
    else:
        network.b.mul_(gain)
    return network


def independent(kind: str, count: int, rng: np.random.Generator) -> Selection:
    """Trials with two squares, since one would give the cue away. The cued place alternates.

    Colours are drawn freely. Were they balanced, leaving a trial out would bias the rest against
    its label, and a decoder would score below chance.
    """
    retro, cued = np.full(count, kind == "retro"), np.arange(count) % 2
    return Selection.draw(count, 1, rng)._replace(retro=retro, cued=cued)


def balanced(kind: str, count: int, rng: np.random.Generator) -> Selection:
    """As `independent`, but each pair of colours is as common as any other."""
    trials, number = independent(kind, count, rng), np.arange(count)
    trials.colours[number, trials.cued] = number // 2 % COLOURS
    trials.colours[number, 1 - trials.cued] = (number // 2 + number // (2 * COLOURS)) % COLOURS
    return trials


@torch.no_grad()
def record(
    network: GatedCircuit, task: SelectionTask, trials: Selection, rng: np.random.Generator
) -> Recording:
    inputs, _, choices, _ = map(torch.from_numpy, show(task, trials, rng))
    outputs, rates, _ = network(inputs, Noise(rng).draw(*inputs.shape[:2], len(network.w)))
    return Recording(trials, rates, percent(correct(outputs, choices, task.period("response"))))


def window(rates: Tensor, task: SelectionTask, period: str) -> Tensor:
    """The steps around the start of a period. Those outside the trial repeat its first or last."""
    steps = task.period(period).start + np.arange(-WINDOW_STEPS, WINDOW_STEPS)
    return rates[steps.clip(0, task.steps - 1)]


def cue_period(kind: str) -> str:
    return "second" if kind == "retro" else "first"
