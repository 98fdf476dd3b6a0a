"""Gated circuits of excitatory and inhibitory units, with an excitatory relay."""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.architecture import Architecture, Dale
from gatedloops.models.gated.network import GatedCircuit


def signs_of(units: int, excitatory_share: float) -> Tensor:
    return torch.where(torch.arange(units) < round(units * excitatory_share), 1.0, -1.0)


def dale_circuit(
    inputs: int,
    outputs: int,
    coupling: str,
    architecture: Architecture,
    dale: Dale,
    *,
    seed: int,
    signs: Tensor | None = None,
    masks: dict[str, Tensor] | None = None,
    **options: Any,
) -> GatedCircuit:
    """A circuit in which only excitatory units reach the relay, and no unit reaches itself.

    The arms of a seed start from the same weights.
    """
    n, m, masks = architecture.units, architecture.feedback_units, dict(masks or {})
    signs = signs_of(n, dale.excitatory_share) if signs is None else signs
    masks["w"] = masks.get("w", 1) * (1 - torch.eye(n))
    masks["a"] = masks.get("a", 1) * (signs > 0).expand(m, n)
    network = GatedCircuit(
        inputs,
        outputs,
        coupling,
        architecture,
        seed=seed,
        masks=masks,
        signs={"w": signs, "a": torch.ones(n), "b": torch.ones(m)},
        **options,
    )
    balance = max(1, int((signs < 0).sum())) / int((signs > 0).sum())
    with torch.no_grad():
        network.w.mul_(dale.gain * torch.where(signs > 0, balance, dale.inhibition))
        loop = (network.matrix("a").double() @ network.matrix("b").double()).numpy()
        scale = math.sqrt(dale.loop_radius / (np.abs(np.linalg.eigvals(loop)).max() or 1))
        network.a.mul_(scale)
        network.b.mul_(scale)
    return network
