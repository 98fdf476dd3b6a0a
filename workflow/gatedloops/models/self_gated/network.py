"""A rate network that gates its weights by its own recent activity (Zhang et al. 2025, Eq. 9-10).

    τ dx/dt = -x + (W ⊙ M) r + W_in u + b,   M ← λ M + η r rᵀ,   r = φ(x)

x and M start at zero. Matrices are indexed [post, pre].
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from gatedloops.models.architecture import Coincidence, Reader
from gatedloops.models.couplings import ACTIVATIONS
from gatedloops.models.devices import suits_kernels
from gatedloops.models.initial import input_weights, readout_weights, recurrent_weights
from gatedloops.models.scan import scan
from gatedloops.models.self_gated import fused as self_gated_fused
from gatedloops.models.self_gated.sequences import Sequences
from gatedloops.models.tied import Tied


class SelfGatedRnn(nn.Module):
    """Without a `gate` it is the vanilla RNN, with the same initial weights.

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
        if self.fused and suits_kernels(self.w):
            drives = inputs._replace(vectors=Tied(self.w_in)(inputs.vectors) + self.bias)
            rates = self_gated_fused.read(drives, self.w, self.gate, self.design)
        else:
            drives = inputs._replace(vectors=linear(inputs.vectors, self.w_in, self.bias))
            rates = self._read(*drives.padded(self.design.readout == "mean"))
        return linear(rates, self.w_out, self.output_bias)

    def _read(self, drives: Tensor, shares: Tensor) -> Tensor:
        """M is recomputed for the gradient, so that it is never stored for all steps."""
        live, x = shares.flip(0).cumsum(0).flip(0) > 0, torch.zeros_like(drives[0])
        start = (x, x.new_zeros(()), x.clone())
        (_, _, result), _ = scan(self._step, start, drives, shares, live, recompute=True)
        return result

    def _step(
        self, state: tuple[Tensor, ...], drive: Tensor, share: Tensor, live: Tensor
    ) -> tuple[tuple[Tensor, ...], tuple[Tensor, ...]]:
        """A finished sequence is held at zero, where it cannot overflow."""
        (x, m, result), phi = state, ACTIVATIONS[self.design.activation]
        r = phi(x)
        if self.gate:
            m = self.gate.decay * m + self.gate.gain * r[:, :, None] * r[:, None, :]
            recurrent = ((self.w * m) @ r[:, :, None])[..., 0]
        else:
            recurrent = linear(r, self.w)
        x = torch.lerp(x, recurrent + drive, self.design.alpha) * live
        return (x, m, result + share * phi(x)), ()
