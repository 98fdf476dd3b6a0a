"""A gated recurrent unit, as a control. It has as many recurrent weights as W, A and B together."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from gatedloops.models.architecture import Layer
from gatedloops.models.gated.network import Activity
from gatedloops.models.guards import as_input, require_shapes
from gatedloops.models.initial import readout_weights


class Gru(nn.Module):
    """PyTorch's GRU with its own initial weights, behind the gated circuit's interface."""

    def __init__(self, inputs: int, outputs: int, architecture: Layer, *, seed: int) -> None:
        super().__init__()
        self.architecture = architecture
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            cell = nn.GRU(inputs, architecture.units, dtype=torch.float32)
        self.cell = cell.to(torch.get_default_dtype())
        self.w_out = nn.Parameter(readout_weights(architecture, outputs, seed))
        self.output_bias = nn.Parameter(torch.zeros(outputs))

    @property
    def w(self) -> Tensor:
        return self.cell.get_parameter("weight_hh_l0")

    @property
    def w_in(self) -> Tensor:
        return self.cell.get_parameter("weight_ih_l0")

    def forward(self, inputs: Tensor, noise: Tensor | None = None) -> Activity:
        """The activity after each step. `noise` is ignored, since a GRU has none."""
        n, channels = self.cell.hidden_size, self.cell.input_size
        require_shapes(self.cell, weight_hh_l0=(3 * n, n), weight_ih_l0=(3 * n, channels))
        states, _ = self.cell(as_input("inputs", inputs, ("step", "trial", channels), self.w_out))
        return Activity(linear(states, self.w_out, self.output_bias), states, states)
