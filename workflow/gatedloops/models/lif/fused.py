"""The LIF layer's CPU kernels, on torch's tensors."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from gatedloops.models.fusion import Gradients, Pass
from gatedloops.models.lif import kernel, readout
from gatedloops.models.lif.adjoint import differentiate, scratch_for
from gatedloops.models.padding import whole_lanes
from gatedloops.models.spiking import LifCell, Stdp
from gatedloops.models.synapses import SpikingLayer
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import specialised
from gatedloops.simd.lanes import Floats, aligned, padded, zeros
from gatedloops.simd.synapses import Synapses, activity_for

Teacher = Callable[[NDArray[np.int64], NDArray[np.int32], NDArray[np.int64]], float]


def counts(layer: SpikingLayer, cell: LifCell, trains: SpikeTrains, taped: bool) -> Pass:
    """Spike counts, as a function of W_in and W."""
    result, synapses, tape = _simulate(layer, cell, trains, taped)

    def adjoint(by_results: Sequence[Tensor], _: Sequence[bool], w: Tensor) -> Gradients:
        by_w_in, by_w = zeros(*synapses.w_in.shape), zeros(*synapses.w.shape)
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


def teacher(
    layer: SpikingLayer, cell: LifCell, w_out: Tensor, bias: Tensor, trials: int, steps: int
) -> Teacher:
    """A function of a batch's `starts`, `channels` and labels, which it trusts. It gives the
    cross-entropy of a readout of the rates, and adds its gradient to each `.grad` that there is.

    It sees changes to the weights that are made in place.
    """
    tensors = (layer.w_in, layer.w, w_out, bias)
    weights = readout.Weights(*map(_rows, tensors))
    gradients = readout.Weights(*(_rows(t.grad) for t in tensors))
    own, by_own = (
        readout.Weights(*(zeros(len(w), padded(w.shape[1])) for w in weights)) for _ in range(2)
    )
    synapses = layer.for_kernel(steps)._replace(w_in=own.w_in, w=own.w)
    scratch = scratch_for(synapses, weights.w, trials, steps)
    _, tile, width = scratch.state.shape
    memory = readout.Memory(
        own,
        by_own,
        activity_for(synapses),
        aligned(2, width),
        _tape(layer, tile, steps),
        aligned(tile, width),
        aligned(len(bias)),
    )
    fixed = (_constants(cell), synapses, layer.plasticity_for_kernel(None), weights, gradients)
    like = np.empty((0, 0), np.int64), np.empty(0, np.int32), np.empty(0, np.int64)
    add_gradient = specialised(readout.add_gradient, *fixed, memory, scratch, *like)
    return partial(add_gradient, *fixed, memory, scratch)


def _rows(tensor: Tensor | None) -> Floats:
    if tensor is None:
        return np.empty((0, 0), np.float32)
    return tensor.detach().view(len(tensor), -1).numpy()


def _tape(layer: SpikingLayer, trials: int, steps: int) -> Floats:
    return aligned(trials, steps, 2 if layer.coupling else 1, padded(len(layer.w)))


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
    tape = _tape(layer, trials if taped else 1, steps)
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
