"""A layer of cells that compete to fire, after Diehl and Cook (2015).

    V ← V + (V_rest - V) / τ_m + input, where a refractory cell ignores its input

Every excitatory cell that crosses its threshold is reset, but only one of them emits a spike.
Spikes within the network arrive a step later.
"""

import math

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.architecture import Coincidence
from gatedloops.models.competitive import kernel
from gatedloops.models.guards import require_finite, require_shape, require_sizes
from gatedloops.models.spiking import Competition, Population, Stdp
from gatedloops.models.synapses import SpikingLayer, Traces
from gatedloops.randomness import stream
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import aligned, padded
from gatedloops.simd.synapses import activity_for


class CompetitiveNetwork(SpikingLayer):
    """The layer. `raised` is what adaptation adds to thresholds. Without `recurrent`, W is 0."""

    raised: Tensor

    def __init__(
        self,
        inputs: int,
        units: int,
        coupling: Coincidence | None,
        design: Competition,
        *,
        seed: int,
        recurrent: bool = True,
        fused: bool = True,
    ) -> None:
        require_sizes(inputs=inputs, units=units)
        w_in, w = (
            stream(seed, name).uniform(0, design.largest_initial_weight, (sources, units))
            for name, sources in (("w_in", inputs), ("w", units))
        )
        super().__init__(w_in, w * recurrent, coupling, fused)
        self.requires_grad_(False)
        self.design, self.inhibitory_cells = design, round(units * design.inhibitory_share)
        self.register_buffer("raised", torch.zeros(units, dtype=torch.float64))

    @torch.no_grad()
    def forward(
        self, trains: SpikeTrains, rng: np.random.Generator, rule: Stdp | None = None
    ) -> Tensor:
        """The cell that fired on each (trial, step), or -1. `rng` chooses among rivals.

        The trials are presented in turn. Weights and thresholds change only under a `rule`.
        """
        trains = self.checked(trains)
        require_shape("raised", self.raised, (len(self.w),))
        require_finite(self, "raised")
        lots = rng.random((len(trains.starts), trains.steps), np.float32)
        if self.runs_fused():
            return self._on_kernel(trains, lots, rule)
        trials = zip(self.dense(trains).unbind(1), lots, strict=True)
        return torch.tensor([self._present(inputs, drawn, rule) for inputs, drawn in trials])

    def _present(self, inputs: Tensor, lots: np.ndarray, rule: Stdp | None) -> list[int]:
        design, traces = self.design, Traces(self, rule) if rule else None
        e = _Cells(design.excitatory, design.membrane_ms, self.w.new_zeros(len(self.w)))
        i = _Cells(design.inhibitory, design.membrane_ms, self.w.new_zeros(self.inhibitory_cells))
        gate, winners = None, []
        for x, lot in zip(inputs, lots, strict=True):
            previous, inhibition = e.z, design.inhibition_mv * i.z.sum()
            recurrent, gate = self.recurrent_input(previous[None], self.w, gate)
            i.step(design.excitation_mv * previous.sum(), 0)
            e.step(x @ self.w_in + recurrent[0] - inhibition, self.raised.to(x))
            if traces:
                self.raised.mul_(math.exp(-1 / design.adaptation_ms))
                self.raised.add_(e.z, alpha=design.adaptation_mv)
            rivals = e.z.nonzero()[:, 0]
            winners.append(int(rivals[int(float(lot) * len(rivals))]) if len(rivals) else -1)
            e.z = (torch.arange(len(e.z), device=x.device) == winners[-1]).to(x)
            if traces:
                traces.learn(x, previous, e.z)
        if traces:
            self._normalise(traces)
        return winners

    def _normalise(self, traces: Traces) -> None:
        for weight in (self.w_in, self.w):
            sums = weight.abs().sum(0)
            weight.mul_(torch.where(sums > 0, self.design.weight_sum / sums, 0))
        traces.bound()

    def _on_kernel(self, trains: SpikeTrains, lots: np.ndarray, rule: Stdp | None) -> Tensor:
        design, synapses = self.design, self.for_kernel(trains.steps)
        e, i = (
            kernel.Cells(*map(np.float32, p.model_dump().values()))
            for p in (design.excitatory, design.inhibitory)
        )
        circuit = kernel.Circuit(
            e,
            i,
            leak=np.float32(1 / design.membrane_ms),
            excitation=np.float32(design.excitation_mv),
            inhibition=np.float32(design.inhibition_mv * self.inhibitory_cells),
            weight_sum=np.float32(design.weight_sum),
            adaptation=design.adaptation_mv,
            adaptation_decay=math.exp(-1 / design.adaptation_ms),
        )
        winners, raised = np.empty(lots.shape, np.int64), self.raised.double().contiguous()
        kernel.simulate(
            circuit,
            synapses,
            self.plasticity_for_kernel(rule),
            rule is not None,
            trains.starts,
            trains.channels,
            lots,
            activity_for(synapses),
            aligned(3, padded(len(self.w))),
            raised.numpy(),
            winners,
        )
        if rule:
            self.adopt(synapses)
            self.raised.copy_(raised)
        return torch.from_numpy(winners)


class _Cells:
    def __init__(self, population: Population, membrane_ms: float, zeros: Tensor) -> None:
        self.population, self.membrane_ms = population, membrane_ms
        self.v, self.z, self.waiting = zeros + population.rest_mv, zeros, zeros

    def step(self, drive: Tensor, raised: Tensor | float) -> None:
        p = self.population
        v = self.v + (p.rest_mv - self.v) / self.membrane_ms + drive * (self.waiting <= 0)
        crossed = v > p.threshold_mv + raised
        self.v, self.z = torch.where(crossed, p.reset_mv, v), crossed.to(v)
        self.waiting = torch.where(crossed, p.refractory_ms, self.waiting - 1)
