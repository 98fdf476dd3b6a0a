"""Scoring a network on digits."""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from gatedloops.analysis.scores import percent
from gatedloops.data.mnist import Digits
from gatedloops.models.conductance.network import ConductanceNetwork, Drive, Response
from gatedloops.simd.events import SpikeTrains

_BATCH = 250


def present(
    network: ConductanceNetwork, digits: Digits, peaks_hz: Sequence[float], rng: np.random.Generator
) -> SpikeTrains:
    """Input spikes, with each digit at one of these peak rates."""
    peaks = rng.choice(peaks_hz, (len(digits.labels), 1)) if len(peaks_hz) > 1 else peaks_hz[0]
    return network.encode(digits.rates_hz(peaks), rng)


def encode(
    network: ConductanceNetwork, digits: Digits, peaks_hz: Sequence[float], rng: np.random.Generator
) -> list[SpikeTrains]:
    """One encoding of all the digits, in batches."""
    parts = (digits.take(slice(i, i + _BATCH)) for i in range(0, len(digits.labels), _BATCH))
    return [present(network, part, peaks_hz, rng) for part in parts]


def at_strength(network: ConductanceNetwork, strength: float) -> ConductanceNetwork:
    """A view of the same weights."""
    view = copy.copy(network)
    view.loop_strength = strength
    return view


@torch.no_grad()
def respond(network: ConductanceNetwork, batches: Sequence[Drive]) -> Response:
    return Response(*(torch.cat(x).cpu() for x in zip(*map(network, batches), strict=True)))


def score(response: Response, labels: np.ndarray) -> dict[str, float]:
    """Cross-entropy, accuracy in percent, and mean rates. A tie goes to the lowest class."""
    scores, e_rate, i_rate = response
    targets = torch.from_numpy(labels)
    return {
        "loss": cross_entropy(scores, targets).item(),
        "accuracy": percent(scores.argmax(1) == targets),
        "e_rate_hz": e_rate.mean().item(),
        "i_rate_hz": i_rate.mean().item(),
    }
