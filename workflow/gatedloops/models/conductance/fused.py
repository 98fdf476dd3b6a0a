"""The conductance-based network's CPU kernel, on torch's tensors."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy import float32
from torch import Tensor

from gatedloops.models import fusion
from gatedloops.models.conductance import adjoint, feedforward, kernel, membrane, packing
from gatedloops.models.conductance.adjoint import Gradients, Loop, Readout
from gatedloops.models.conductance.circuit import CellType
from gatedloops.models.conductance.kernel import History, Network, Spikes
from gatedloops.models.conductance.packing import Parts
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import Floats, aligned, zeros
from gatedloops.simd.products import packed, room_for

_LARGEST_SPREAD = 0.15

_GROUP = 16
"""Presentations that go back together if the loop's matrices are read on every step."""


def respond(parts: Parts, taped: bool, *weights: Tensor) -> fusion.Pass:
    """Class scores, and spike counts shaped (presentation, population), given the four matrices."""
    net = packing.network(parts)
    stretch = adjoint.STRETCH if net.looped else feedforward.STRETCH
    times = math.ceil(parts.circuit.steps / stretch) * taped
    history = packing.history(net, parts, stretch, times, taped)
    scores, (_, e, i) = _simulate(net, parts, history, keeping=taped)
    counts = np.stack([trains.starts[:, -1] - trains.starts[:, 0] for trains in (e, i)], 1)
    results = (torch.tensor(scores[:, : parts.w_out.shape[1]]), torch.tensor(counts).float())
    kept = tuple(map(torch.from_numpy, (*e[:2], *i[:2], *history[1:]))) if taped else ()
    return fusion.Pass(results, partial(_adjoint, net, parts, stretch), kept)


def fired(parts: Parts) -> tuple[SpikeTrains, SpikeTrains]:
    net = packing.network(parts)
    _, spikes = _simulate(net, parts, packing.history(net, parts, 1, 0, False), keeping=True)
    e, i = (
        trains._replace(channels=trains.channels[: trains.starts[-1, -1]].copy())
        for trains in spikes[1:]
    )
    return e, i


def traces(parts: Parts) -> list[Floats]:
    """The E cells' voltage, excitatory and inhibitory conductance, and then the I cells'."""
    circuit, net = parts.circuit, packing.network(parts)
    history = packing.history(net, parts, 1, circuit.steps + 1, False)
    _simulate(net, parts, history, keeping=False)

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


def _simulate(net: Network, parts: Parts, history: History, keeping: bool) -> tuple[Floats, Spikes]:
    scores = aligned(len(parts.spikes.starts), net.outputs.weights.shape[1])
    spikes, (e, i) = packing.spikes(parts, keeping), map(packing.population, parts.w_ei.shape)
    kernel.simulate(net, spikes, e, i, history, scores, keeping)
    return scores, spikes


def _adjoint(
    net: Network,
    parts: Parts,
    stretch: int,
    by_results: fusion.Gradients,
    wanted: Sequence[bool],
    *kept: Tensor,
) -> fusion.Gradients:
    (n_e, n_i), w_out = parts.w_ei.shape, parts.w_out
    arrays: list[Any] = [tensor.numpy() for tensor in kept]
    e, i = SpikeTrains(arrays[0], arrays[1], n_e), SpikeTrains(arrays[2], arrays[3], n_i)
    by_scores, by_counts = (
        w_out.new_zeros(len(e.starts), columns) if by is None else by
        for by, columns in zip(by_results, (w_out.shape[1], 2), strict=True)
    )
    learns_loop = net.looped and any(wanted[2:])
    d_in, d_out = w_out.new_zeros(net.w_in.shape), w_out.new_zeros(net.outputs.weights.shape)
    d_ei, d_ie = (w_out.new_zeros(len(w) * learns_loop, w.shape[1]) for w in (net.w_ei, net.w_ie))
    gradients = Gradients(
        packing.by_output(by_scores),
        *(d.contiguous().numpy() for d in (by_counts, d_in, d_out, d_ei, d_ie)),
    )
    _differentiate(net, parts, Spikes(parts.spikes, e, i), History(stretch, *arrays[4:]), gradients)
    d_loop = (parts.strength * d_ei[:, :n_i], parts.strength * d_ie[:, :n_e])
    return d_in[:, :n_e], d_out[:, : w_out.shape[1]], *(d_loop if learns_loop else (None, None))


def _differentiate(
    net: Network, parts: Parts, spikes: Spikes, history: History, gradients: Gradients
) -> None:
    (n_e, outputs), width = parts.w_out.shape, net.w_in.shape[1]
    presentations, steps, lanes = history.output.shape
    transposed = zeros(outputs, width + packing.SKEW)
    transposed[:, :n_e] = net.outputs.weights[:, :outputs].T
    loop = _loop(net, parts, learns=len(gradients.w_ei) > 0)
    members = min(_GROUP, presentations) if loop.exact else 1
    given = (net, spikes, history, gradients, Readout(transposed, zeros(members, steps + 3, lanes)))
    if net.looped:
        e = packing.scratch(width, members, inhibited=True)
        i = packing.scratch(net.w_ei.shape[1], members, inhibited=False)
        adjoint.differentiate(*given, loop, e, i)
    else:
        feedforward.differentiate(*given, feedforward.scratch_for(net))


def _loop(net: Network, parts: Parts, learns: bool) -> Loop:
    """The loop for the adjoint. It is its means, which is quicker, if they can stand for it.

    They can if it is frozen and nearly uniform, or is all zeros.
    """
    if net.replayed or not net.looped:
        return Loop(False, float32(0), float32(0), room_for(0, 0), room_for(0, 0))
    n_e, n_i = parts.w_ei.shape
    matrices = (net.w_ei[:, :n_i], net.w_ie[:, :n_e])
    means = [w.mean() for w in matrices]
    if learns:
        exact = any(w.any() for w in matrices)
    else:
        exact = any(
            np.vecdot(w, w).sum() / w.size > (1 + _LARGEST_SPREAD**2) * mean**2
            for w, mean in zip(matrices, means, strict=True)
        )
    ei, ie = (packed(net.e.gradient_scale * w, True) if exact else room_for(0, 0) for w in matrices)
    return Loop(exact, means[0], means[1], ei, ie)
