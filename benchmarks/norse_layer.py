"""The spiking layer on Norse's step: a peer, and an outside check of our equations."""

from typing import Any
from unittest import mock

from torch import Tensor

from gatedloops.models.lif.network import LifNetwork, with_fixed_diagonal
from gatedloops.models.scan import scan
from gatedloops.models.synapses import Traces

# Norse 1.1 scripts some functions as it is imported, and torch no longer can.
with mock.patch("torch.jit.script", lambda function: function, create=True):
    from norse.torch.functional.lif import LIFParameters, LIFState, lif_step


class NorseLayer(LifNetwork):
    def simulate(self, inputs: Tensor, traces: Traces | None = None) -> Tensor:
        """Spikes from input spikes, both shaped (step, trial, channel)."""
        # Norse's surrogate has slope 1, so it is given voltages in units of 1 / slope.
        slope, cell = self.cell.surrogate_slope, self.cell
        constants = (1e3 / cell.synapse_ms, 1e3 / cell.membrane_ms, 0, slope * cell.threshold, 0)
        parameters = LIFParameters(*(inputs.new_full((), value) for value in constants), "super", 1)
        w_in, w = self.w_in.T, self.w if traces else with_fixed_diagonal(self.w)

        def step(before: tuple[Any, ...], x: Tensor) -> tuple[tuple[Any, ...], tuple[Tensor]]:
            previous, v, i, gate = before
            recurrent, gate = self.recurrent_input(previous, w, gate)
            # The recurrent input is in the current already, so Norse gets no recurrent synapses.
            state = LIFState(previous[:, :0].detach(), v, i.add(recurrent, alpha=slope))
            z, (_, v, i) = lif_step(x, state, w_in, w[:, :0].detach(), parameters, dt=1e-3)
            if slope != 1:
                z = z.detach() + (z - z.detach()) / slope
            if traces:
                traces.learn(x[0] / slope, previous[0], z[0])
            return (z, v, i, gate), (z,)

        _, (spikes,) = scan(
            step, (*inputs.new_zeros(3, inputs.shape[1], len(w)), None), inputs * slope
        )
        return spikes
