"""A rate network that gates its weights by its own recent activity (Zhang et al. 2025, Eq. 9-10).

    τ dx/dt = -x + (W ⊙ M) r + W_in u + b,   M ← λ M + η r rᵀ,   r = φ(x)

x and M start at zero. Matrices are indexed [post, pre].
"""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from gatedloops.errors import InputError
from gatedloops.models.architecture import Coincidence, Reader
from gatedloops.models.couplings import ACTIVATIONS
from gatedloops.models.devices import suits_kernels
from gatedloops.models.fusion import fuse
from gatedloops.models.graphs import replay
from gatedloops.models.guards import as_input, require_shapes
from gatedloops.models.initial import input_weights, readout_weights, recurrent_weights
from gatedloops.models.projection import project
from gatedloops.models.scan import scan
from gatedloops.models.self_gated import fused
from gatedloops.models.self_gated.sequences import Sequences
from gatedloops.models.views import view


class SelfGatedRnn(nn.Module):
    """The self-gated RNN or, without a `gate`, the vanilla RNN with the same initial weights.

    With `fused`, float32 on a CPU runs on the kernel.
    """

    def __init__(
        self,
        inputs: int,
        outputs: int,
        gate: Coincidence | None,
        design: Reader | None = None,
        *,
        seed: int,
        fused: bool = True,
    ) -> None:
        super().__init__()
        self.gate, self.design, self.fused = gate, design or Reader(), fused
        n = self.design.units
        self.w = nn.Parameter(recurrent_weights(self.design, n, n, seed, "w"))
        self.w_in = nn.Parameter(input_weights(self.design, inputs, seed))
        self.w_out = nn.Parameter(readout_weights(self.design, outputs, seed))
        self.bias, self.output_bias = (nn.Parameter(torch.zeros(size)) for size in (n, outputs))

    def forward(self, inputs: Sequences) -> Tensor:
        """Outputs shaped (trial, output), read from the mean or the last rates."""
        inputs = self._checked(inputs)

        def define(drives: Tensor, w: Tensor) -> Sequence[Tensor]:
            padded = inputs._replace(vectors=drives).padded(self.design.readout == "mean")
            if not self.fused:
                return read(*padded, w)
            return replay((SelfGatedRnn, self.gate, self.design), read, *padded, w)

        def read(drives: Tensor, shares: Tensor, w: Tensor) -> tuple[Tensor]:
            # W is copied, since autograd would not notice an edit before it recomputes M.
            return (view(self, w=w.clone())._read(drives, shares),)

        tensors = (inputs.vectors, self.w, self.w_in, self.bias)
        # The kernel skips silent units, and so would miss a NaN among their weights.
        if self.fused and suits_kernels(*tensors) and self.w.detach().sum().isfinite():
            simulate = partial(fused.simulate, inputs, self.gate, self.design)
            (rates,) = fuse(
                simulate, define, project(inputs.vectors, self.w_in) + self.bias, self.w
            )
        else:
            (rates,) = define(linear(inputs.vectors, self.w_in, self.bias), self.w)
        return linear(rates, self.w_out, self.output_bias)

    def _checked(self, inputs: Sequences) -> Sequences:
        n = self.design.units
        require_shapes(self, w=(n, n), w_in=(n, "input"), bias=(n,))
        if not isinstance(inputs, Sequences):
            raise InputError(f"the input must be Sequences, not {type(inputs).__name__}")
        vectors, channels = inputs.vectors, self.w_in.shape[1]
        if vectors.shape == (0, channels):  # every sequence has no steps
            vectors = vectors.to(self.w_in.dtype)
        else:
            vectors = as_input("the sequences' vectors", vectors, ("row", channels), self.w_in)
        return inputs._replace(vectors=vectors).checked()

    def _read(self, drives: Tensor, shares: Tensor) -> Tensor:
        """The mean or last rates. M is recomputed for the gradient, and so is never all stored."""
        live, x = shares.flip(0).cumsum(0).flip(0) > 0, torch.zeros_like(drives[0])
        start = (x, x.new_zeros(()), x.clone())
        (_, _, result), _ = scan(self._step, start, drives, shares, live, recompute=True)
        return result

    def _step(
        self, state: tuple[Tensor, ...], drive: Tensor, share: Tensor, live: Tensor
    ) -> tuple[tuple[Tensor, ...], tuple[Tensor, ...]]:
        """Euler's method. A finished sequence is held at zero, where it cannot overflow."""
        (x, m, result), phi = state, ACTIVATIONS[self.design.activation]
        r = phi(x)
        if self.gate:
            m = self.gate.decay * m + self.gate.gain * r[:, :, None] * r[:, None, :]
            recurrent = ((self.w * m) @ r[:, :, None])[..., 0]
        else:
            recurrent = linear(r, self.w)
        x = torch.lerp(x, recurrent + drive, self.design.alpha) * live
        return (x, m, result + share * phi(x)), ()
