"""The conductance-based network's CPU kernel, on torch's tensors."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from numpy import float32
from numpy.typing import NDArray
from torch import Tensor

from gatedloops.models import fusion
from gatedloops.models.conductance import kernel, membrane, packing
from gatedloops.models.conductance.adjoint import SKEW, Gradients, Loop, Readout, differentiate
from gatedloops.models.conductance.circuit import CellType
from gatedloops.models.conductance.kernel import STRETCH, History, Network
from gatedloops.models.conductance.packing import NO_SPIKES, Parts
from gatedloops.models.padding import whole_lanes
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import WIDTH, Floats, aligned
from gatedloops.simd.products import packed, room_for

_LARGEST_SPREAD = 0.15


def respond(parts: Parts, taped: bool, *weights: Tensor) -> fusion.Pass:
    """Class scores, and spike counts shaped (presentation, population), given the four matrices."""
    net, times = packing.network(parts), math.ceil(parts.circuit.steps / STRETCH) * taped
    history = packing.history(net, parts.spikes, STRETCH, times)
    scores, counts = _simulate(net, parts, history)
    results = (torch.tensor(scores[:, : parts.w_out.shape[1]]), torch.tensor(counts).float())
    kept = tuple(map(torch.from_numpy, history[1:])) if taped else ()
    return fusion.Pass(results, partial(_adjoint, net, parts), kept)


def fired(parts: Parts) -> tuple[SpikeTrains, SpikeTrains]:
    circuit, net, presentations = parts.circuit, packing.network(parts), len(parts.spikes.starts)

    def log(cells: CellType) -> SpikeTrains:
        """Room for every possible spike. Only the pages that spikes reach are allocated."""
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


def _adjoint(
    net: Network, parts: Parts, by_results: fusion.Gradients, wanted: Sequence[bool], *kept: Tensor
) -> fusion.Gradients:
    (n_e, n_i), w_out = parts.w_ei.shape, parts.w_out
    by_scores, by_counts = (
        w_out.new_zeros(len(parts.spikes.starts), columns) if by is None else by
        for by, columns in zip(by_results, (w_out.shape[1], 2), strict=True)
    )
    learns_loop = net.looped and any(wanted[2:])
    d_in, d_out = w_out.new_zeros(net.w_in.shape), w_out.new_zeros(net.w_out.shape)
    d_ei, d_ie = (w_out.new_zeros(len(w) * learns_loop, w.shape[1]) for w in (net.w_ei, net.w_ie))
    differentiate(
        net,
        parts.spikes,
        packing.population(n_e),
        packing.population(n_i),
        History(STRETCH, *(state.numpy() for state in kept)),
        Gradients(
            whole_lanes(by_scores),
            *(d.contiguous().numpy() for d in (by_counts, d_in, d_out, d_ei, d_ie)),
        ),
        Readout(
            whole_lanes(torch.nn.functional.pad(w_out.T, (0, SKEW))),
            np.zeros((STRETCH, WIDTH), float32),
        ),
        _loop(net, net.w_ei[:, :n_i], net.w_ie[:, :n_e], learns_loop),
    )
    d_loop = (parts.strength * d_ei[:, :n_i], parts.strength * d_ie[:, :n_e])
    return d_in[:, :n_e], d_out[:, : w_out.shape[1]], *(d_loop if learns_loop else (None, None))


def _loop(net: Network, w_ei: Floats, w_ie: Floats, learns: bool) -> Loop:
    """The loop for the adjoint. If frozen and nearly uniform it is its means, which is quicker."""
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
    kernel.simulate(net, parts.spikes, e, i, history, scores, counts, e_log, i_log)
    return scores, counts
