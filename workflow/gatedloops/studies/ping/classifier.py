"""Scoring a network on digits, and keeping it on disk."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from gatedloops.data.mnist import Digits
from gatedloops.errors import InputError
from gatedloops.kernels.events import SpikeTrains
from gatedloops.learning import weights
from gatedloops.models.circuit import Circuit, Readout
from gatedloops.models.conductance import ConductanceNetwork

_BATCH = 250


def encode(
    network: ConductanceNetwork, digits: Digits, peak_rate_hz: float, rng: np.random.Generator
) -> list[SpikeTrains]:
    """One encoding of all the digits, in batches."""
    parts = (digits.take(slice(i, i + _BATCH)) for i in range(0, len(digits.labels), _BATCH))
    return [network.encode(part.rates_hz(peak_rate_hz), rng) for part in parts]


@torch.no_grad()
def score(
    network: ConductanceNetwork, batches: Sequence[SpikeTrains], labels: np.ndarray
) -> dict[str, float]:
    """Cross-entropy, accuracy in percent, and mean rates. A tie goes to the lowest class."""
    scores, e_rate, i_rate = (torch.cat(x).cpu() for x in zip(*map(network, batches), strict=True))
    targets = torch.from_numpy(labels)
    return {
        "loss": cross_entropy(scores, targets).item(),
        "accuracy": 100 * int((scores.argmax(1) == targets).sum()) / len(targets),
        "e_rate_hz": e_rate.mean().item(),
        "i_rate_hz": i_rate.mean().item(),
    }


def save_network(network: ConductanceNetwork, path: str | PathLike[str], **notes: Any) -> None:
    description = {
        "circuit": network.circuit.model_dump(),
        "readout": network.readout.model_dump(),
        "loop_strength": network.loop_strength,
    }
    weights.save(Path(path), network.state_dict(), {**description, **notes})


def load_network(path: str | PathLike[str]) -> ConductanceNetwork:
    tensors, description = weights.load(Path(path))
    if "circuit" not in description:
        raise InputError(f"{path} does not hold a conductance-based network")
    network = ConductanceNetwork(
        Circuit(**description["circuit"]),
        Readout(**description["readout"]),
        seed=0,
        loop_strength=description["loop_strength"],
    )
    network.load_state_dict(tensors)
    return network
