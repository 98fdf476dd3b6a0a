"""The self-gated RNN's CPU kernel, on torch's tensors."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.architecture import Coincidence, Reader
from gatedloops.models.fusion import Gradients, Pass
from gatedloops.models.padding import whole_lanes
from gatedloops.models.self_gated import kernel, snapshots
from gatedloops.models.self_gated.sequences import Sequences
from gatedloops.simd import activations
from gatedloops.simd.lanes import aligned, padded, zeros
from gatedloops.simd.synapses import powers_of


def simulate(
    inputs: Sequences,
    gate: Coincidence | None,
    design: Reader,
    taped: bool,
    drives: Tensor,
    w: Tensor,
) -> Pass:
    """The mean or last rates of each sequence, where `drives` takes the place of its vectors."""
    _, rows, starts = inputs
    trials, vectors, units, width = len(starts) - 1, len(drives), len(w), padded(len(w))
    net = kernel.Network(
        whole_lanes(w.T),
        np.float32(design.alpha),
        activations.NAMES.index(design.activation),
        np.float32(gate.gain if gate else 0),
        powers_of(gate.decay if gate else 0, int(inputs.lengths.max(initial=snapshots.GAP))),
        design.readout == "mean",
    )
    rates = aligned(len(rows) + trials if taped else len(net.powers), width)
    out = aligned(trials, width)
    kernel.simulate(net, whole_lanes(drives), rows, starts, _scratch(net), rates, out)

    def adjoint(by_results: Sequence[Tensor], _: Sequence[bool]) -> Gradients:
        by_out = whole_lanes(by_results[0])
        gates = snapshots.room_for(len(net.powers), units) if net.gain else aligned(0, 0, 0)
        by_drives, by_w = zeros(vectors, width), zeros(units, width)
        kernel.differentiate(
            net, rows, starts, _scratch(net), rates, by_out, gates, by_drives, by_w
        )
        return torch.from_numpy(by_drives[:, :units]), torch.from_numpy(by_w[:, :units].T)

    return Pass((torch.from_numpy(out[:, :units]),), adjoint)


def _scratch(net: kernel.Network) -> kernel.Scratch:
    units, width = net.w.shape
    indices = np.empty((2, width), np.int32)
    return kernel.Scratch(aligned(4, width), indices[0], indices[1], aligned(units, width))
