"""The LIF layer's CPU kernels, behind torch's autograd."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.lif import adjoint as lif_adjoint
from gatedloops.models.lif import kernel as lif
from gatedloops.models.padding import whole_lanes
from gatedloops.models.spiking import LifCell, Stdp
from gatedloops.models.synapses import SpikingLayer
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import Floats, aligned, padded
from gatedloops.simd.synapses import Synapses, activity_for


def counts(layer: SpikingLayer, cell: LifCell, trains: SpikeTrains) -> Tensor:
    if not torch.is_grad_enabled():
        return _simulate(layer, cell, trains)[0]
    result: Tensor = _Fused.apply(layer, cell, trains, layer.w_in, layer.w)
    return result


def spikes(layer: SpikingLayer, cell: LifCell, trains: SpikeTrains) -> Tensor:
    voltages = _simulate(layer, cell, trains, taped=True)[2][..., lif.VOLTAGE, : len(layer.w)]
    return torch.from_numpy(voltages > np.float32(cell.threshold))


def learn(layer: SpikingLayer, cell: LifCell, trains: SpikeTrains, rule: Stdp) -> Tensor:
    result, synapses, _ = _simulate(layer, cell, trains, rule=rule)
    layer.adopt(synapses)
    return result


def _constants(cell: LifCell) -> lif.Cell:
    values = (1 / cell.membrane_ms, 1 - 1 / cell.synapse_ms, cell.threshold, cell.surrogate_slope)
    return lif.Cell(*map(np.float32, values))


def _simulate(
    layer: SpikingLayer,
    cell: LifCell,
    trains: SpikeTrains,
    taped: bool = False,
    rule: Stdp | None = None,
) -> tuple[Tensor, Synapses, Floats]:
    trials, steps, units = len(trains.starts), trains.steps, len(layer.w)
    synapses, totals = layer.for_kernel(steps), aligned(trials, padded(units))
    tape = aligned(trials if taped else 1, steps, 2 if layer.coupling else 1, padded(units))
    lif.simulate(
        _constants(cell),
        synapses,
        layer.plasticity_for_kernel(rule),
        trains.starts,
        trains.channels,
        activity_for(synapses),
        aligned(2, padded(units)),
        tape,
        totals,
    )
    return torch.from_numpy(totals[:, :units]), synapses, tape


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, layer: SpikingLayer, cell: LifCell, trains: SpikeTrains, *weights: Tensor
    ) -> Tensor:
        result, synapses, tape = _simulate(layer, cell, trains, taped=True)
        ctx.call = (_constants(cell), synapses, trains, tape)
        ctx.save_for_backward(*weights)
        return result

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, by_counts: Tensor) -> tuple[Any, ...]:
        cell, synapses, trains, tape = ctx.call
        w = ctx.saved_tensors[1].detach().contiguous().numpy()
        by_w_in, by_w = aligned(*synapses.w_in.shape), aligned(*synapses.w.shape)
        lif_adjoint.differentiate(
            cell,
            synapses,
            trains.starts,
            trains.channels,
            tape,
            whole_lanes(by_counts),
            lif_adjoint.scratch_for(synapses, w, len(tape), trains.steps),
            by_w_in,
            by_w,
        )
        return None, None, None, *(torch.from_numpy(d[:, : len(w)]) for d in (by_w_in, by_w))
