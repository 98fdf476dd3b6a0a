"""A recurrent layer of current-based leaky integrate-and-fire cells, as Norse has them.

I ← I + x W_in + z W,   V ← V + (I - V) / τ_m,   I ← I - I / τ_s,   z = [V > θ],   V ← (1 - z) V
"""

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.architecture import Coincidence
from gatedloops.models.fusion import Pass, fuse
from gatedloops.models.guards import redefines, require_sizes
from gatedloops.models.lif import fused
from gatedloops.models.scan import scan
from gatedloops.models.spiking import LifCell, Stdp
from gatedloops.models.synapses import SpikingLayer, Traces
from gatedloops.models.views import view
from gatedloops.randomness import stream
from gatedloops.simd.events import SpikeTrains


class LifNetwork(SpikingLayer):
    """The layer. One seed and size give the same initial weights under any `coupling`.

    The diagonal of W starts at 0 and gets no gradient. Without `recurrent`, all of W does so.
    """

    def __init__(
        self,
        inputs: int,
        units: int,
        coupling: Coincidence | None = None,
        cell: LifCell | None = None,
        *,
        seed: int,
        recurrent: bool = True,
        fused: bool = True,
    ) -> None:
        require_sizes(inputs=inputs, units=units)
        sd = math.sqrt(2 / units)
        w = stream(seed, "w").normal(0, sd, (units, units)) * (1 - np.eye(units)) * recurrent
        super().__init__(stream(seed, "w_in").normal(0, sd, (inputs, units)), w, coupling, fused)
        self.cell = cell or LifCell()
        self.w.requires_grad_(recurrent)

    def forward(self, trains: SpikeTrains) -> Tensor:
        """Spike counts, shaped (trial, unit)."""
        trains = self.checked(trains)
        if not self.runs_fused():
            return self._counts(self.dense(trains))[0]

        def define(w_in: Tensor, w: Tensor) -> tuple[Tensor]:
            return view(self, w_in=w_in, w=w)._counts(self.dense(trains))

        def simulate(taped: bool, *_: Tensor) -> Pass:
            return fused.counts(self, self.cell, trains, taped)

        return fuse(simulate, define, self.w_in, self.w)[0]

    @torch.no_grad()
    def spikes(self, trains: SpikeTrains) -> Tensor:
        """The raster: truth values shaped (trial, step, unit)."""
        trains = self.checked(trains)
        if self.runs_fused():
            return fused.spikes(self, self.cell, trains)
        return self.simulate(self.dense(trains)).transpose(0, 1).bool()

    @torch.no_grad()
    def learn(self, trains: SpikeTrains, rule: Stdp) -> Tensor:
        """Present the trials in turn under STDP. Returns their spike counts."""
        trains = self.checked(trains)
        if self.runs_fused():
            return fused.learn(self, self.cell, trains, rule)
        trials = self.dense(trains).split(1, dim=1)
        return torch.cat([self.simulate(x, Traces(self, rule)).sum(0) for x in trials])

    def runs_fused(self) -> bool:
        return super().runs_fused() and not redefines(self, LifNetwork, "simulate")

    def simulate(self, inputs: Tensor, traces: Traces | None = None) -> Tensor:
        """Spikes from input spikes, both shaped (step, trial, channel). A step is 1 ms.

        A spike's derivative is 1 / (1 + slope |V - θ|)², and the reset passes none on.
        """
        cell, w = self.cell, self.w if traces else with_fixed_diagonal(self.w)

        def step(before: tuple[Any, ...], x: Tensor) -> tuple[tuple[Any, ...], tuple[Tensor]]:
            previous, v, i, gate = before
            recurrent, gate = self.recurrent_input(previous, w, gate)
            i = i + recurrent + x @ self.w_in
            v = v + (i - v) / cell.membrane_ms
            excess = v - cell.threshold
            fired, smooth = excess > 0, excess / (1 + cell.surrogate_slope * excess.abs())
            z = fired + (smooth - smooth.detach())
            if traces:
                traces.learn(x[0], previous[0], z[0])
            return (z, v * ~fired, i - i / cell.synapse_ms, gate), (z,)

        start = (inputs.new_zeros(inputs.shape[1], len(w)) for _ in range(3))
        return scan(step, (*start, None), inputs, compiled=not traces)[1][0]

    def _counts(self, inputs: Tensor) -> tuple[Tensor]:
        return (self.simulate(inputs).sum(0),)


def with_fixed_diagonal(w: Tensor) -> Tensor:
    return w.diagonal_scatter(w.diagonal().detach())
