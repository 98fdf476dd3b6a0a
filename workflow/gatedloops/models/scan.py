"""A torch definition's loop over time. On a GPU it is compiled, a stretch of steps at once."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from gatedloops.models import devices
from gatedloops.simd.events import SpikeTrains

Step = Callable[..., tuple[Any, tuple[Tensor, ...]]]

STRETCH = 8
"""A longer one takes longer to compile, and a shorter one is called more often."""


def scan[Carry](
    step: Step, state: Carry, *inputs: Tensor, recompute: bool = False, compiled: bool = True
) -> tuple[Carry, tuple[Tensor, ...]]:
    """Apply `state, outputs = step(state, *x)` along the inputs' first axis, and stack the outputs.

    With `recompute`, the backward pass repeats each stretch instead of storing its steps.
    A step that keeps state of its own must not be `compiled`.
    """
    backend = devices.COMPILERS.get(inputs[0].device.type)
    plain = not devices.is_transformed()
    run, outputs = _compiled(backend) if backend and compiled and plain else _steps, []
    for stretch in zip(*(x.split(STRETCH) for x in inputs), strict=True):
        if recompute and plain:
            state, made = checkpoint(
                run, step, state, *stretch, use_reentrant=False, preserve_rng_state=False
            )
        else:
            state, made = run(step, state, *stretch)
        outputs.append(made)
    return state, tuple(map(torch.cat, zip(*outputs, strict=True)))


def dense_by_step(trains: SpikeTrains, device: torch.device) -> Tensor:
    """Truth values shaped (step, presentation, channel). Only the events cross to the device."""
    presentation, step, channel = trains.indices()
    events = torch.from_numpy(np.stack([step, presentation, channel])).to(device)
    shape = (trains.steps, len(trains.starts), trains.width)
    dense = torch.zeros(shape, dtype=torch.bool, device=device)
    dense[tuple(events)] = True
    return dense


def _steps[Carry](step: Step, state: Carry, *inputs: Tensor) -> tuple[Carry, tuple[Tensor, ...]]:
    outputs = []
    for x in zip(*(steps.unbind() for steps in inputs), strict=True):
        state, made = step(state, *x)
        outputs.append(made)
    return state, tuple(torch.stack(each) for each in zip(*outputs, strict=True))


@cache
def _compiled(backend: str) -> Any:
    """Every model, shape and setting of a job is one more graph of the same function."""
    compiled = torch.compile(_steps, backend=backend)
    return torch._dynamo.config.patch(recompile_limit=256)(compiled)
