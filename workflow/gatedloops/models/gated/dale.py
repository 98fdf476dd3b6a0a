"""Gated circuits of excitatory and inhibitory units, with an excitatory relay."""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.architecture import Architecture, Dale
from gatedloops.models.couplings import ACTIVATIONS
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream


def signs_of(units: int, excitatory_share: float) -> Tensor:
    return torch.where(torch.arange(units) < round(units * excitatory_share), 1.0, -1.0)


def dale_circuit(
    sample: Tensor,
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

    The arms of a seed share their draws, but B is scaled for each on the `sample` of inputs.
    """
    n, m, masks = architecture.units, architecture.feedback_units, dict(masks or {})
    signs = signs_of(n, dale.excitatory_share) if signs is None else signs
    masks["w"] = masks.get("w", 1) * (1 - torch.eye(n))
    masks["a"] = masks.get("a", 1) * (signs > 0).expand(m, n)
    all_signs = {"w": signs, "a": torch.ones(n), "b": torch.ones(m)}

    def build(name: str) -> GatedCircuit:
        network = GatedCircuit(
            sample.shape[2],
            outputs,
            name,
            architecture,
            seed=seed,
            masks=masks,
            signs=all_signs,
            **options,
        )
        for key in ("w", "a", "b"):
            weight = getattr(network, key).data
            bound = math.sqrt(6 / (7 * weight.shape[1]))
            weight.copy_(torch.from_numpy(stream(seed, key).uniform(0, bound, weight.shape)))
        network.w.data[:, signs > 0] *= max(1, int((signs < 0).sum())) / int((signs > 0).sum())
        network.w.data[:, signs < 0] *= dale.inhibition
        return network

    network = build(coupling)
    with torch.no_grad():
        network.b.mul_(_feedback_scale(network, build("vanilla")(sample).rates, dale.loop_radius))
    return network


def _feedback_scale(network: GatedCircuit, rates: Tensor, loop_radius: float) -> float:
    """B's factor: a gate's input starts near 1, and an added loop weak, or one would explode."""
    weights = network.weights()
    if network.name == "additive":
        return loop_radius / np.abs(np.linalg.eigvals((weights.a @ weights.b).numpy())).max()
    relay = ACTIVATIONS[network.architecture.activation](rates @ weights.a.T)
    return 1 / (relay @ weights.b.T).square().mean().sqrt().item()
