"""The initial weights of the rate networks, indexed [post, pre]. Each has its own random stream."""

import math

import torch
from torch import Tensor

from gatedloops.models.architecture import Layer
from gatedloops.randomness import stream


def recurrent_weights(design: Layer, targets: int, sources: int, seed: int, name: str) -> Tensor:
    rng = stream(seed, name)
    if design.initial_weights == "uniform":
        return as_floats(rng.uniform(-1, 1, (targets, sources)) / math.sqrt(sources))
    sd = math.sqrt(2 / sources) if design.initial_weights == "kaiming" else design.initial_weights
    return as_floats(rng.normal(0, sd, (targets, sources)))


def input_weights(design: Layer, inputs: int, seed: int) -> Tensor:
    return as_floats(stream(seed, "w_in").uniform(-1, 1, (design.units, inputs)))


def readout_weights(design: Layer, outputs: int, seed: int) -> Tensor:
    sd = design.output_gain / math.sqrt(design.units)
    return as_floats(stream(seed, "w_out").normal(0, sd, (outputs, design.units)))


def as_floats(values: object) -> Tensor:
    """A copy in torch's default type, which is that of every new network."""
    return torch.as_tensor(values, dtype=torch.get_default_dtype()).detach().clone()
