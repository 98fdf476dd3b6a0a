"""The entorhinal-hippocampal loop of Zhang et al. 2025: EC → DG → CA3 → CA1 → EC, and EC → CA1.

    τ dx_EC/dt = -x_EC + Γ + W_in u + σ ξ,   Γ = W r + h or (W ⊙ h hᵀ) r,   h = g(B r_CA1)
    τ dx_CA3/dt = -x_CA3 + W_CA3 r_CA3 + W_DG→CA3 r_DG

DG and CA1 follow at once, CA3 reaches CA1 in blocks, and all rates are rectified. Matrices are
indexed [post, pre], and activity is shaped (step, path, unit).
"""

import math
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from gatedloops.errors import InputError
from gatedloops.models.couplings import ACTIVATIONS, additive, multiplicative
from gatedloops.models.devices import suits_kernels
from gatedloops.models.fusion import fuse
from gatedloops.models.graphs import replay
from gatedloops.models.guards import all_finite, as_input, require_shape, require_shapes
from gatedloops.models.hippocampus.areas import Areas
from gatedloops.models.hippocampus.fused import simulate
from gatedloops.models.hippocampus.kernel import Weights
from gatedloops.models.initial import as_floats
from gatedloops.models.projection import project
from gatedloops.models.scan import scan
from gatedloops.randomness import stream

_RECURRENT = ("w_ec", "w_ca3")
_SQUARE = (*_RECURRENT, "b", "ec_dg", "dg_ca3", "ec_ca1")


class Rates(NamedTuple):
    ec: Tensor
    dg: Tensor
    ca3: Tensor
    ca1: Tensor


class Hippocampus(nn.Module):
    """The four areas. EC starts from a linear map of the first position's place code.

    Networks of one seed start from the same weights. With `fused`, float32 on a CPU uses the
    kernels' matrix products.
    """

    def __init__(
        self,
        inputs: int,
        places: int,
        coupling: str,
        areas: Areas,
        *,
        seed: int,
        fused: bool = True,
    ) -> None:
        super().__init__()
        if coupling not in ("additive", "multiplicative"):
            raise InputError(f"coupling {coupling} is not additive or multiplicative")
        self.coupling, self.areas, self.fused, n = coupling, areas, fused, areas.units

        def draw(name: str, sd: float, *shape: int) -> nn.Parameter:
            return nn.Parameter(as_floats(stream(seed, name).normal(0, sd, shape)))

        gains = {name: areas.recurrent_gain if name in _RECURRENT else 1 for name in _SQUARE}
        gains["b"] = areas.loop_radius
        self.w = nn.ParameterDict(
            {k: draw(k, gain / math.sqrt(n), n, n) for k, gain in gains.items()}
        )
        self.ca3_ca1 = draw(
            "ca3_ca1", areas.block**-0.5, n // areas.block, areas.block, areas.block
        )
        self.w_in = draw("w_in", areas.input_sd, n, inputs)
        self.w_start = draw("w_start", areas.start_sd, n, places)
        self.w_out = draw("w_out", (3 * n) ** -0.5, places, 3 * n)
        self.dg_bias, self.ca1_bias = nn.Parameter(torch.zeros(n)), nn.Parameter(torch.zeros(n))

    def forward(
        self, inputs: Tensor, start: Tensor, noise: Tensor, tau_ms: float | None = None
    ) -> Rates:
        """The rates after each step. `noise` is standard normal and shaped like EC's activity."""
        _, start, drives = self.driven(inputs, start, noise)
        w, gate, alpha = self.loop_weights(), self.gate(), self.areas.alpha(tau_ms)
        x = project(start, self.w_start, self.fused)
        define = partial(_define, gate, alpha)
        if self.fused and suits_kernels(drives, x, *w) and all_finite(*w):
            return Rates(*fuse(partial(simulate, gate, alpha), define, drives, x, *w))
        if not self.fused:
            return define(drives, x, *w)
        return Rates(*replay((Hippocampus, gate, alpha), define, drives, x, *w))

    def driven(self, inputs: Tensor, start: Tensor, noise: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The inputs and the start, checked against the weights, and W_in u + σ ξ."""
        n = self.areas.units
        for name, weight in self.w.items():
            require_shape(f"w.{name}", weight, (n, n))
        require_shapes(self, w_in=(n, "input"), w_start=(n, "place"), dg_bias=(n,), ca1_bias=(n,))
        require_shapes(self, ca3_ca1=(n // self.areas.block, self.areas.block, self.areas.block))
        inputs = as_input("inputs", inputs, ("step", "path", self.w_in.shape[1]), self.w_in)
        start = as_input("start", start, (inputs.shape[1], self.w_start.shape[1]), self.w_start)
        noise = as_input("noise", noise, (*inputs.shape[:2], n), self.w_in)
        return inputs, start, linear(inputs, self.w_in).add(noise, alpha=self.areas.noise_sd)

    def loop_weights(self) -> Weights:
        return Weights(**self.w, ca3_ca1=self.ca3_ca1, dg_bias=self.dg_bias, ca1_bias=self.ca1_bias)

    def gate(self) -> str | None:
        """The activation of h, or None if h is added."""
        return self.areas.gate if self.coupling == "multiplicative" else None

    def logits(self, rates: Rates) -> Tensor:
        """The place cells' logits, from the three hippocampal areas."""
        pooled = torch.cat(rates[1:], 2)
        return project(pooled.flatten(0, 1), self.w_out, self.fused).unflatten(0, pooled.shape[:2])


def _define(gate: str | None, alpha: float, drives: Tensor, x: Tensor, *tensors: Tensor) -> Rates:
    """From EC's drives and first state, and the `Weights`. Without a `gate`, h is added."""
    w = Weights(*tensors)

    def step(state: tuple[Tensor, ...], drive: Tensor) -> tuple[tuple[Tensor, ...], Rates]:
        x, y, ec, ca3, ca1 = state
        if gate is None:
            recurrent = additive(ec, linear(ca1, w.b), w.w_ec)
        else:
            recurrent = multiplicative(ec, ACTIVATIONS[gate](linear(ca1, w.b)), w.w_ec)
        x = torch.lerp(x, recurrent + drive, alpha)
        dg = linear(ec := x.relu(), w.ec_dg, w.dg_bias).relu()
        y = torch.lerp(y, linear(ca3, w.w_ca3) + linear(dg, w.dg_ca3), alpha)
        ca1 = _ca1(w, ec, ca3 := y.relu())
        return (x, y, ec, ca3, ca1), Rates(ec, dg, ca3, ca1)

    ec, y = x.relu(), torch.zeros_like(x)
    return Rates(*scan(step, (x, y, ec, y, _ca1(w, ec, y)), drives)[1])


def _ca1(w: Weights, ec: Tensor, ca3: Tensor) -> Tensor:
    blocks = ca3.unflatten(1, (len(w.ca3_ca1), -1)).transpose(0, 1)
    local = (blocks @ w.ca3_ca1.mT).transpose(0, 1).flatten(1)
    return (linear(ec, w.ec_ca1, w.ca1_bias) + local).relu()
