"""What both spiking networks share: their synapses, the coincidence gate and STDP.

Matrices are indexed [pre, post].
"""

import numpy as np
import torch
from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.models.architecture import Coincidence
from gatedloops.models.devices import suits_kernels
from gatedloops.models.guards import redefines, require_finite, require_shape
from gatedloops.models.initial import as_floats
from gatedloops.models.padding import whole_lanes
from gatedloops.models.scan import dense_by_step
from gatedloops.models.spiking import Stdp
from gatedloops.simd import stdp, synapses
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import aligned, padded


class SpikingLayer(nn.Module):
    """Input and recurrent synapses. With `fused`, float32 on a CPU runs on the kernels."""

    def __init__(
        self, w_in: np.ndarray, w: np.ndarray, coupling: Coincidence | None, fused: bool
    ) -> None:
        super().__init__()
        self.coupling, self.fused = coupling, fused
        self.w_in, self.w = (nn.Parameter(as_floats(m)) for m in (w_in, w))

    def checked(self, trains: SpikeTrains) -> SpikeTrains:
        """Trains that a kernel can trust, after a check that they and the weights fit."""
        require_shape("w", self.w, ("unit", "unit"))
        require_shape("w", self.w, (len(self.w),) * 2)
        require_shape("w_in", self.w_in, ("input", len(self.w)))
        require_finite(self, "w_in", "w")
        if not isinstance(trains, SpikeTrains):
            raise InputError(f"the input must be SpikeTrains, not {type(trains).__name__}")
        if trains.width != len(self.w_in):
            raise InputError(f"the network has {len(self.w_in)} inputs, not {trains.width}")
        return trains.checked()

    def runs_fused(self) -> bool:
        usual = self.fused and not redefines(self, SpikingLayer, "recurrent_input")
        return usual and suits_kernels(self.w_in, self.w)

    def dense(self, trains: SpikeTrains) -> Tensor:
        """The spikes, shaped (step, trial, channel)."""
        return dense_by_step(trains, self.w.device).to(self.w.dtype)

    def recurrent_input(
        self, z: Tensor, w: Tensor, gate: Tensor | None
    ) -> tuple[Tensor, Tensor | None]:
        """z W, or z (W ⊙ M) with M ← λ M + η z zᵀ. Returns M too, which starts as None.

        No gradient reaches the earlier M. With λ = 0 it need not be built.
        """
        if self.coupling is None:
            return z @ w, None
        if self.coupling.decay == 0:
            return self.coupling.gain * z * ((z * z) @ w), None
        new = self.coupling.gain * z[:, :, None] * z[:, None, :]
        gate = new if gate is None else self.coupling.decay * gate.detach() + new
        return (z[:, None, :] @ (w * gate))[:, 0], gate

    def for_kernel(self, steps: int) -> synapses.Synapses:
        decay, gain = (self.coupling.decay, self.coupling.gain) if self.coupling else (0, 0)
        return synapses.prepare(whole_lanes(self.w_in), whole_lanes(self.w), decay, gain, steps)

    def adopt(self, learned: synapses.Synapses) -> None:
        """Take the weights that a kernel has changed."""
        for own, new in ((self.w_in, learned.w_in), (self.w, learned.w)):
            own.detach().copy_(torch.from_numpy(new[:, : len(self.w)]))

    def plasticity_for_kernel(self, rule: Stdp | None) -> stdp.Plasticity:
        traces = [aligned(padded(n)) for n in (len(self.w_in), len(self.w), len(self.w))]
        if rule is None:
            return stdp.Plasticity(False, False, *np.zeros(7, np.float32), *traces)
        rates = (rule.potentiation, rule.depression, rule.pre_increment, rule.post_increment)
        values = np.array([*rates, rule.trace_decay, *(rule.bounds or (-np.inf, np.inf))], "f4")
        return stdp.Plasticity(any(rates[:2]), rule.recurrent, *values, *traces)


class Traces:
    """STDP through one sample, which changes the layer's weights in place."""

    def __init__(self, layer: SpikingLayer, rule: Stdp) -> None:
        self.rule, self.weights = (
            rule,
            [layer.w_in.detach(), layer.w.detach()][: 1 + rule.recurrent],
        )
        self.pre = [weight.new_zeros(len(weight)) for weight in self.weights]
        self.post = layer.w.new_zeros(len(layer.w))

    def learn(self, inputs: Tensor, previous: Tensor, spikes: Tensor) -> None:
        """Apply one step of the rule. W's presynaptic spikes are the `previous` step's."""
        rule = self.rule
        self.post.mul_(rule.trace_decay).add_(spikes, alpha=rule.post_increment)
        for weight, trace, arrived in zip(self.weights, self.pre, (inputs, previous), strict=False):
            trace.mul_(rule.trace_decay).add_(arrived, alpha=rule.pre_increment)
            weight.addr_(arrived, self.post, alpha=-rule.depression)
            weight.addr_(trace, spikes, alpha=rule.potentiation)
        self.bound()

    def bound(self) -> None:
        if self.rule.bounds:
            for weight in self.weights:
                weight.clamp_(*self.rule.bounds)
