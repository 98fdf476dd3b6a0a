"""Lowering a classifier's E rate to what the loop would leave, with or without a rhythm."""

import copy
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gatedloops.analysis.matching import nearest
from gatedloops.models.conductance.network import ConductanceNetwork, Drive, Replay
from gatedloops.simd.events import SpikeTrains
from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Workspace
from gatedloops.studies.ping.classifier import at_strength, respond
from gatedloops.studies.ping_controls.kinds import Kind
from gatedloops.training.network_files import load_network

_ROUGH_IMAGES = 50


class Suppression(NamedTuple):
    """A stand-in for the loop at `strength`, in the `original` network.

    `amount` is the factor of the input weights, the tonic conductance in µS, or the factor of the
    I-to-E weights through which spikes are replayed.
    """

    original: ConductanceNetwork
    kind: Kind
    strength: float
    amount: float = 1.0

    def network(self) -> ConductanceNetwork:
        """A copy, which may be trained."""
        network = copy.deepcopy(self.original)
        if self.kind == "input_scale":
            network.w_in.data *= self.amount
        elif self.kind == "tonic":
            network.tonic_us = self.amount
        else:
            network.loop_strength = self.amount * self.strength
        return network

    def accompany(self, spikes: SpikeTrains, rng: np.random.Generator) -> Drive:
        """Add any replay of the original's I spikes: this image's shuffled, or the next image's."""
        if self.kind not in ("shuffled", "rhythmic"):
            return spikes
        _, own = at_strength(self.original, self.strength).fired(spikes)
        if self.kind == "shuffled":
            return Replay(spikes, own.shuffled(rng))
        return Replay(spikes, own.take(np.roll(np.arange(len(own.starts)), -1)))

    def drives(self, batches: Sequence[SpikeTrains], rng: np.random.Generator) -> list[Drive]:
        return [self.accompany(spikes, rng) for spikes in batches]


def matched(run: Workspace) -> dict[Kind, Suppression]:
    """The suppressions that the run's parent `match` fitted to its parent `classifier`."""
    original = load_network(run.parents["classifier"] / "best.safetensors")
    return {
        row.suppression: Suppression(original, row.suppression, row.loop_strength, row.amount)
        for row in read_table(run.parents["match"] / "amounts.csv").itertuples()
    }


def fit_amount(
    control: Suppression,
    batches: Sequence[SpikeTrains],
    targets_hz: np.ndarray,
    tolerance: float,
    rng: np.random.Generator,
) -> tuple[float, float]:
    """The amount whose mean E rate is nearest the loop's on these images, and that rate.

    The rate is that of `control.drives(batches, rng)`. A few images find the neighbourhood, so
    that all of them are run only a few times.
    """

    def solve(
        drives: Sequence[Drive], targets: np.ndarray, start: float, width: float
    ) -> tuple[float, float]:
        def rate_hz(log_amount: float) -> float:
            network = control._replace(amount=math.exp(log_amount)).network()
            return float(respond(network, drives).e_rate_hz.mean())

        return nearest(rate_hz, float(targets.mean()), start, width, tolerance)

    drives, few = control.drives(batches, rng), np.arange(len(batches[0].starts))[:_ROUGH_IMAGES]
    rough, _ = solve(control.drives([batches[0].take(few)], rng), targets_hz[few], -1, 1)
    log_amount, rate = solve(drives, targets_hz, rough, 0.05)
    return math.exp(log_amount), rate
