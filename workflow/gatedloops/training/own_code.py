"""A user's coupling, task or environment within one training run."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch import Tensor, nn

from gatedloops import user_code
from gatedloops.errors import InputError
from gatedloops.models.gated import learned
from gatedloops.models.gated.network import GatedCircuit

_STEPS, _MODEST = 20, 10
"""A drive that is not finite while every state is below `_MODEST` is no mere divergence."""


@contextmanager
def isolated(seed: int, coupling: str = "") -> Iterator[None]:
    """A run. Any code of the user's is a fresh, seeded copy, and its exceptions take one line."""
    theirs = user_code.using(coupling) if user_code.is_users(coupling) else nullcontext()
    with user_code.afresh(seed, torch.manual_seed), theirs:
        yield


def resolve(coupling: str) -> Any:
    """What `GatedCircuit` takes for a coupling that the settings name."""
    if not user_code.is_users(coupling):
        return coupling
    with user_code.using(coupling) as found:
        return found


def vetted(network: GatedCircuit, coupling: str) -> GatedCircuit:
    """The untrained network, once a user's coupling has given a usable drive and gradient."""
    if user_code.is_users(coupling):
        name = user_code.unpinned(coupling)
        with user_code.explained(name):
            if fault := _fault_in_form(network) or _fault_in_values(network):
                raise InputError(f"The coupling {name} {fault}")
    return network


def _fault_in_form(network: GatedCircuit) -> str:
    trials, coupling = 2 + (len(network.w) == 2), network.coupling
    if isinstance(coupling, nn.Module):
        kept = coupling.float().state_dict().values()
        if not all(isinstance(value, Tensor) and not value.is_complex() for value in kept):
            return "must keep only real tensors in its state_dict"
        coupling = learned.working_copy(coupling, trials, network.w)
    rates, weights = network.w.new_full((trials, len(network.w)), 0.1), network.weights()
    drive = coupling(rates, network.feedback(rates, weights), weights.coupled.clone())
    if not isinstance(drive, Tensor):
        return f"must return one torch tensor, but gave {type(drive).__name__}"
    if drive.shape != rates.shape:
        return (
            f"must return a drive shaped like the rates, {tuple(rates.shape)}, "
            f"but gave {tuple(drive.shape)}"
        )
    return "" if drive.dtype == rates.dtype else f"must return {rates.dtype}, not {drive.dtype}"


def _fault_in_values(network: GatedCircuit) -> str:
    generator = torch.Generator().manual_seed(0)
    inputs = torch.rand(_STEPS, 4, network.w_in.shape[1], generator=generator).to(network.w)
    with torch.no_grad():
        largest = network(inputs).states.abs().amax((1, 2))
    for step, value in enumerate(largest, 1):
        if not value.isfinite():
            return f"gives NaN or infinity on step {step}, at which all activity is still small"
        if value > _MODEST and step < 3:
            return ""
        if value > _MODEST:
            break
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    gradients = torch.autograd.grad(network(inputs[:2]).outputs.sum(), trained, allow_unused=True)
    if all(gradient is None or gradient.isfinite().all() for gradient in gradients):
        return ""
    return "has a gradient that is NaN or infinite, so that nothing could be learned"
