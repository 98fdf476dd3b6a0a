"""The self-gated RNN's CPU kernel, behind torch's autograd."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from gatedloops.models.architecture import Coincidence, Reader
from gatedloops.models.padding import whole_lanes
from gatedloops.models.self_gated import kernel as self_gated
from gatedloops.models.self_gated.sequences import Sequences
from gatedloops.simd import activations
from gatedloops.simd.lanes import aligned, padded, zeros
from gatedloops.simd.synapses import powers_of


def read(drives: Sequences, w: Tensor, gate: Coincidence | None, design: Reader) -> Tensor:
    """The mean or last rates of each sequence."""
    rows, starts = (np.ascontiguousarray(part, np.int64) for part in drives[1:])
    inside = ((rows >= 0) & (rows < len(drives.vectors))).all()
    if not inside or (starts[0], starts[-1]) != (0, len(rows)) or (drives.lengths < 0).any():
        raise ValueError("the rows and starts of the sequences do not fit their vectors")
    net = self_gated.Network(
        whole_lanes(w.T),
        np.float32(design.alpha),
        activations.NAMES.index(design.activation),
        np.float32(gate.gain if gate else 0),
        powers_of(gate.decay if gate else 0, int(drives.lengths.max())),
        design.readout == "mean",
    )
    result: Tensor = _Fused.apply(net, rows, starts, torch.is_grad_enabled(), drives.vectors, w)
    return result


def _scratch(net: self_gated.Network) -> self_gated.Scratch:
    units, width = net.w.shape
    return self_gated.Scratch(
        aligned(4, width), *np.empty((2, width), np.int32), aligned(units, width)
    )  # type: ignore[call-arg]


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any,
        net: self_gated.Network,
        rows: np.ndarray,
        starts: np.ndarray,
        taped: bool,
        drives: Tensor,
        w: Tensor,
    ) -> Tensor:
        trials, width = len(starts) - 1, padded(len(w))
        rates = aligned(len(rows) + trials if taped else len(net.powers), width)
        out = aligned(trials, width)
        self_gated.simulate(net, whole_lanes(drives), rows, starts, _scratch(net), rates, out)
        ctx.call = (net, rows, starts, rates, len(drives))
        return torch.from_numpy(out[:, : len(w)])

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, by_out: Tensor) -> tuple[Any, ...]:
        net, rows, starts, rates, vectors = ctx.call
        units, width = net.w.shape
        gates = aligned(len(net.powers) * units if net.gain else 0, width)
        by_drives, by_w = zeros(vectors, width), zeros(units, width)
        self_gated.differentiate(
            net, rows, starts, _scratch(net), rates, whole_lanes(by_out), gates, by_drives, by_w
        )
        by_drives, by_w = by_drives[:, :units], by_w[:, :units].T
        return None, None, None, None, torch.from_numpy(by_drives), torch.from_numpy(by_w)
