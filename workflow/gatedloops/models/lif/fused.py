"""The LIF layer's CPU kernels, on torch's tensors."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.fusion import Gradients, Pass
from gatedloops.models.lif import kernel
from gatedloops.models.lif.adjoint import differentiate, scratch_for
from gatedloops.models.padding import whole_lanes
from gatedloops.models.spiking import LifCell, Stdp
from gatedloops.models.synapses import SpikingLayer
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import Floats, aligned, padded
from gatedloops.simd.synapses import Synapses, activity_for


def counts(layer: SpikingLayer, cell: LifCell, trains: SpikeTrains, taped: bool) -> Pass:
    """Spike counts, as a function of W_in and W."""
    result, synapses, tape = _simulate(layer, cell, trains, taped)

    def adjoint(by_results: Sequence[Tensor], _: Sequence[bool], w: Tensor) -> Gradients:
        by_w_in, by_w = aligned(*synapses.w_in.shape), aligned(*synapses.w.shape)
        differentiate(
            _constants(cell),
            synapses,
            trains.starts,
            trains.channels,
            tape,
            whole_lanes(by_results[0]),
            scratch_for(synapses, w.detach().contiguous().numpy(), len(tape), trains.steps),
            by_w_in,
            by_w,
        )
        return [torch.from_numpy(d[:, : len(w)]) for d in (by_w_in, by_w)]

    return Pass((result,), adjoint, (layer.w,))


def spikes(layer: SpikingLayer, cell: LifCell, trains: SpikeTrains) -> Tensor:
    voltages = _simulate(layer, cell, trains, taped=True)[2][..., kernel.VOLTAGE, : len(layer.w)]
    return torch.from_numpy(voltages > np.float32(cell.threshold))


def learn(layer: SpikingLayer, cell: LifCell, trains: SpikeTrains, rule: Stdp) -> Tensor:
    result, synapses, _ = _simulate(layer, cell, trains, rule=rule)
    layer.adopt(synapses)
    return result


def _constants(cell: LifCell) -> kernel.Cell:
    values = (1 / cell.membrane_ms, 1 - 1 / cell.synapse_ms, cell.threshold, cell.surrogate_slope)
    return kernel.Cell(*map(np.float32, values))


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
    kernel.simulate(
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
