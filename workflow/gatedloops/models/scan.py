"""A torch definition's loop over time. On a GPU it is compiled, a stretch of steps at once."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from gatedloops.models import devices
from gatedloops.simd.events import SpikeTrains

Step = Callable[..., tuple[Any, tuple[Tensor, ...]]]
Ahead = Callable[[Tensor], Tensor]

STRETCH = 8
"""A longer one takes longer to compile, and a shorter one is called more often."""


def scan[Carry](
    step: Step,
    state: Carry,
    *inputs: Tensor,
    ahead: Ahead | None = None,
    recompute: bool = False,
    compiled: bool = True,
) -> tuple[Carry, tuple[Tensor, ...]]:
    """Apply `state, outputs = step(state, *x)` along the inputs' first axis, and stack the outputs.

    `ahead` maps a whole stretch of the first input, since one large product beats many small ones.
    With `recompute`, the backward pass repeats two stretches at a time instead of storing steps.
    A step that keeps state of its own must not be `compiled`.
    """
    backend = devices.COMPILERS.get(inputs[0].device.type)
    plain = not devices.is_transformed()
    whole = _compiled(backend) if backend and compiled and plain else _steps

    def stretch(state: Carry, *x: Tensor) -> tuple[Carry, tuple[Tensor, ...]]:
        run = whole if len(x[0]) == STRETCH else _steps  # or each length would be compiled
        return run(step, ahead, state, *x)

    stretches = partial(_in_parts, stretch, STRETCH)
    if not (recompute and plain):
        return stretches(state, *inputs)
    repeated = partial(checkpoint, stretches, use_reentrant=False, preserve_rng_state=False)
    return _in_parts(repeated, 2 * STRETCH, state, *inputs)


def dense_by_step(trains: SpikeTrains, device: torch.device) -> Tensor:
    """Truth values shaped (step, presentation, channel). Only the events cross to the device."""
    presentation, step, channel = trains.indices()
    events = torch.from_numpy(np.stack([step, presentation, channel])).to(device)
    shape = (trains.steps, len(trains.starts), trains.width)
    dense = torch.zeros(shape, dtype=torch.bool, device=device)
    dense[tuple(events)] = True
    return dense


def _in_parts[Carry](
    run: Step, steps: int, state: Carry, *inputs: Tensor
) -> tuple[Carry, tuple[Tensor, ...]]:
    outputs = []
    for part in zip(*(x.split(steps) for x in inputs), strict=True):
        state, made = run(state, *part)
        outputs.append(made)
    return state, tuple(map(torch.cat, zip(*outputs, strict=True)))


def _steps[Carry](
    step: Step, ahead: Ahead | None, state: Carry, first: Tensor, *others: Tensor
) -> tuple[Carry, tuple[Tensor, ...]]:
    inputs, outputs = (ahead(first) if ahead else first, *others), []
    for x in zip(*(steps.unbind() for steps in inputs), strict=True):
        state, made = step(state, *x)
        outputs.append(made)
    return state, tuple(torch.stack(each) for each in zip(*outputs, strict=True))


@cache
def _compiled(backend: str) -> Any:
    """Every model, shape and setting of a job is one more graph of the same function."""
    compiled = torch.compile(_steps, backend=backend)
    return torch._dynamo.config.patch(recompile_limit=256)(compiled)
