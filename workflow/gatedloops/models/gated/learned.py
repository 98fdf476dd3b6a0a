"""A coupling that is an `nn.Module`, with parameters and with state from step to step.

The circuit's own copy is never run. Each batch runs on a working copy that shares its parameters,
so whatever `forward` stores is gone with the batch.
"""

import copy
import inspect
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.models.architecture import Architecture
from gatedloops.randomness import stream


def build(given: type | nn.Module, design: Architecture, seed: int) -> nn.Module:
    """A new instance of a class, or a copy of an instance with the values that it has."""
    if isinstance(given, nn.Module):
        module = copy.deepcopy(given, {id(t): t.detach().clone() for t in _state(given)})
    elif issubclass(given, nn.Module):
        sizes = {"units": design.units, "feedback_units": design.feedback_units}
        if unknown := [name for name in _required(given) if name not in sizes]:
            raise InputError(
                f"the coupling {given.__name__} needs a default for {', '.join(unknown)}: "
                "its constructor is given only units and feedback_units"
            )
        named = inspect.signature(given).parameters
        with _seeded(int(stream(seed, "coupling").integers(2**32))):
            module = given(**{name: size for name, size in sizes.items() if name in named})
    else:
        raise InputError(f"the coupling {given.__name__} must be a subclass of torch.nn.Module")
    if any(map(nn.parameter.is_lazy, module.parameters())):
        raise _late_parameters(module)
    return module


def working_copy(module: nn.Module, trials: int, like: Tensor) -> nn.Module:
    """A copy in the state that a trial starts from, after its `reset` method if it has one."""
    shared: dict[int, Any] = {id(t): t.to(like.device, copy=True) for t in _state(module)}
    shared = {key: t.to(like) if t.is_floating_point() else t for key, t in shared.items()}
    lasting: list[Tensor] = list(module.parameters())
    for part in module.modules():
        if getattr(part, "track_running_stats", False):  # batch norm's averages are learned
            lasting += part.buffers()
    working = copy.deepcopy(module, shared | {id(t): t for t in lasting})
    if callable(reset := getattr(working, "reset", None)):
        reset(*[trials][: len(_required(reset))])
    return working


def require_same_parameters(module: nn.Module, working: nn.Module) -> None:
    """Refuse a parameter that was made during a trial, since no optimiser would ever see it."""
    if set(working.parameters()) - set(module.parameters()):
        raise _late_parameters(module)


def _late_parameters(module: nn.Module) -> InputError:
    return InputError(
        f"the coupling {type(module).__name__} must make its parameters in __init__, "
        "which can take units and feedback_units"
    )


def _state(module: nn.Module) -> list[Tensor]:
    attributes = (value for part in module.modules() for value in vars(part).values())
    return [*module.buffers(), *(value for value in attributes if isinstance(value, Tensor))]


def _required(function: Any) -> list[str]:
    return [
        name
        for name, p in inspect.signature(function).parameters.items()
        if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seed the global generators of torch, NumPy and Python, and put them back afterwards."""
    python, numpy = random.getstate(), np.random.get_state()  # noqa: NPY002
    try:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            random.seed(seed)
            np.random.seed(seed)  # noqa: NPY002
            yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)  # noqa: NPY002
