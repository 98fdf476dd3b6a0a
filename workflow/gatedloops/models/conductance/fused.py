"""The conductance-based network's CPU kernel, behind torch's autograd."""

import math
from typing import Any

import numpy as np
import torch
from numpy import float32
from numpy.typing import NDArray
from torch import Tensor

from gatedloops.models.conductance import adjoint as conductance_adjoint
from gatedloops.models.conductance import kernel as conductance
from gatedloops.models.conductance import membrane, packing
from gatedloops.models.conductance.adjoint import SKEW, Gradients, Loop
from gatedloops.models.conductance.circuit import CellType
from gatedloops.models.conductance.kernel import STRETCH, History, Network
from gatedloops.models.conductance.packing import NO_SPIKES, Parts
from gatedloops.models.devices import suits_kernels
from gatedloops.models.padding import whole_lanes
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import WIDTH, Floats, aligned
from gatedloops.simd.products import packed, room_for

_LARGEST_SPREAD = 0.15


def supports(w_out: Tensor) -> bool:
    return suits_kernels(w_out) and w_out.shape[1] <= WIDTH


def respond(parts: Parts) -> tuple[Tensor, Tensor]:
    """Class scores, and spike counts shaped (presentation, population)."""
    weights = (parts.w_in, parts.w_out, parts.w_ei, parts.w_ie)
    taped = torch.is_grad_enabled() and any(weight.requires_grad for weight in weights)
    result: tuple[Tensor, Tensor] = _Fused.apply(*weights, parts, taped)
    return result


def fired(parts: Parts) -> tuple[SpikeTrains, SpikeTrains]:
    circuit, net, presentations = parts.circuit, packing.network(parts), len(parts.spikes.starts)

    def log(cells: CellType) -> SpikeTrains:
        """Only the pages that spikes reach are ever allocated."""
        most = cells.count * math.ceil(circuit.steps / circuit.refractory_steps(cells))
        channels = np.empty(presentations * most + len(net.replay.channels), np.int32)
        return SpikeTrains(np.empty_like(parts.spikes.starts), channels, cells.count)

    logs = log(circuit.excitatory), log(circuit.inhibitory)
    _, counts = _simulate(net, parts, packing.history(net, parts.spikes, 1, 0), *logs)
    e, i = (
        trains._replace(channels=trains.channels[:count].copy())
        for trains, count in zip(logs, counts.sum(0), strict=True)
    )
    return e, i


def traces(parts: Parts) -> list[Floats]:
    """The E cells' voltage, excitatory and inhibitory conductance, and then the I cells'."""
    circuit, net = parts.circuit, packing.network(parts)
    history = packing.history(net, parts.spikes, 1, circuit.steps + 1)
    _simulate(net, parts, history)

    def unpack(states: Floats, cells: CellType) -> list[Floats]:
        after = np.zeros((len(states), circuit.steps, 4, cells.count), float32)
        after[:, :, membrane.VOLTAGE] = net.e.rest  # the kernel keeps no row that stays at rest
        after[:, :, : states.shape[2]] = states[:, 1:, :, : cells.count]
        return [
            after[:, :, membrane.VOLTAGE] + circuit.excitatory_reversal_mv,
            after[:, :, membrane.EXCITATION] / net.e.excitatory_decay,
            after[:, :, membrane.INHIBITION] / net.e.inhibitory_decay,
        ]

    return unpack(history.e, circuit.excitatory) + unpack(history.i, circuit.inhibitory)


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *arguments: Any) -> tuple[Tensor, Tensor]:
        *weights, parts, taped = arguments
        net, times = packing.network(parts), math.ceil(parts.circuit.steps / STRETCH) * taped
        history = packing.history(net, parts.spikes, STRETCH, times)
        scores, counts = _simulate(net, parts, history)
        ctx.call = (net, parts)
        # Saved as tensors, so that autograd frees them once the backward pass has run.
        ctx.save_for_backward(*weights, *map(torch.from_numpy, history[1:]))
        scores = scores[:, : parts.w_out.shape[1]]
        return torch.tensor(scores), torch.tensor(counts, dtype=torch.float32)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, by_scores: Tensor, by_counts: Tensor) -> tuple[Tensor | None, ...]:
        net, parts = ctx.call
        _, w_out, _, _, *states = ctx.saved_tensors
        n_e, n_i = parts.w_ei.shape
        learns_loop = net.looped and any(ctx.needs_input_grad[2:4])
        d_in, d_out = torch.zeros(net.w_in.shape), torch.zeros(net.w_out.shape)
        d_ei, d_ie = (torch.zeros(len(w) * learns_loop, w.shape[1]) for w in (net.w_ei, net.w_ie))
        conductance_adjoint.differentiate(
            net,
            parts.spikes,
            packing.population(n_e),
            packing.population(n_i),
            History(STRETCH, *(state.numpy() for state in states)),
            Gradients(
                whole_lanes(by_scores),
                *(d.contiguous().numpy() for d in (by_counts, d_in, d_out, d_ei, d_ie)),
            ),
            conductance_adjoint.Readout(
                whole_lanes(torch.nn.functional.pad(w_out.T, (0, SKEW))),
                np.zeros((STRETCH, WIDTH), float32),
            ),
            _loop(net, net.w_ei[:, :n_i], net.w_ie[:, :n_e], learns_loop),
        )
        d_loop = (parts.strength * d_ei[:, :n_i], parts.strength * d_ie[:, :n_e])
        return (
            d_in[:, :n_e],
            d_out[:, : w_out.shape[1]],
            *(d_loop if learns_loop else (None, None)),
            *(None, None),
        )


def _loop(net: Network, w_ei: Floats, w_ie: Floats, learns: bool) -> Loop:
    """A frozen loop of nearly uniform weights is replaced by its means, which is far quicker."""
    exact = learns or any(w.std() > _LARGEST_SPREAD * w.mean() for w in (w_ei, w_ie))
    ei, ie = (
        packed(net.e.gradient_scale * w, True) if exact else room_for(0, 0) for w in (w_ei, w_ie)
    )
    return Loop(exact, w_ei.mean(), w_ie.mean(), ei, ie)


def _simulate(
    net: Network,
    parts: Parts,
    history: History,
    e_log: SpikeTrains = NO_SPIKES,
    i_log: SpikeTrains = NO_SPIKES,
) -> tuple[Floats, NDArray[np.int64]]:
    scores = aligned(len(parts.spikes.starts), WIDTH)
    counts = np.zeros((len(scores), 2), np.int64)
    e, i = map(packing.population, parts.w_ei.shape)
    conductance.simulate(net, parts.spikes, e, i, history, scores, counts, e_log, i_log)
    return scores, counts
