"""The networks that are compared, and the front end that makes a sequence of an image."""

from collections.abc import Iterable
from itertools import batched
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from gatedloops.models.architecture import Reader
from gatedloops.models.convolution.block import block
from gatedloops.models.convolution.dense import dense
from gatedloops.models.gated.gru import Gru
from gatedloops.models.self_gated.network import SelfGatedRnn
from gatedloops.models.self_gated.sequences import Sequences
from gatedloops.studies.sequences.condition import SequenceCondition
from gatedloops.studies.sequences.examples import Corpus

_STEPS, _FEATURES = 8, 64
_GRU_PART = 64


class Vision(nn.Module):
    """Two convolutional blocks and a dense layer, whose features are shown 64 at a time."""

    def __init__(self, fused: bool = True) -> None:
        super().__init__()
        self.fused, self.blocks = fused, nn.ModuleDict()
        for place, before, after in ((0, 3, 32), (4, 32, 64)):  # the places name saved weights
            self.blocks[f"{place}"] = nn.Conv2d(before, after, 3, padding=1, bias=False)
            self.blocks[f"{place + 1}"] = nn.BatchNorm2d(after)
        self.dense = nn.Linear(64 * 8 * 8, _STEPS * _FEATURES)

    def features(self, images: Tensor) -> Tensor:
        maps = images.permute(0, 2, 3, 1).contiguous() / 255
        layers: Iterable[Any] = self.blocks.values()
        for filters, norm in batched(layers, 2, strict=True):
            maps = block(maps, filters.weight, norm, self.fused)
        return dense(maps.flatten(1), self.dense.weight, self.dense.bias, self.fused)

    def forward(self, images: Tensor) -> Sequences:
        features = self.features(images).view(-1, _FEATURES)
        return Sequences(features, np.arange(len(features)), _STEPS * np.arange(len(images) + 1))


class MeanOfInputs(nn.Linear):
    def forward(self, inputs: Sequences) -> Tensor:  # type: ignore[override]
        rows, starts = (torch.from_numpy(part).to(self.weight.device) for part in inputs[1:])
        return super().forward(embedding_bag(rows, inputs.vectors, starts[:-1]))


class GruReader(nn.Module):
    def __init__(self, inputs: int, outputs: int, design: Reader, seed: int) -> None:
        super().__init__()
        self.gru, self.pooled = Gru(inputs, outputs, design, seed=seed), design.readout == "mean"

    def forward(self, inputs: Sequences) -> Tensor:
        """Sequences of like length go together, to save steps on padding."""
        order, results = inputs.lengths.argsort(stable=True), []
        for first in range(0, len(order), _GRU_PART):
            padded, shares = inputs.take(order[first : first + _GRU_PART]).padded(self.pooled)
            results.append((self.gru(padded).outputs * shares).sum(0))
        return torch.cat(results)[order.argsort()]


def build(condition: SequenceCondition, corpus: Corpus, seed: int) -> nn.Sequential:
    """The last module reads sequences. A seed's networks share their front end's weights."""
    classes, design = int(corpus.labels.max()) + 1, condition.architecture
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        front = [Vision()] if isinstance(corpus.inputs, Tensor) else []
        inputs = _FEATURES if isinstance(corpus.inputs, Tensor) else corpus.inputs.vectors.shape[1]
        if condition.model == "mean":
            return nn.Sequential(*front, MeanOfInputs(inputs, classes))
    if condition.model == "gru":
        return nn.Sequential(*front, GruReader(inputs, classes, design, seed))
    return nn.Sequential(*front, SelfGatedRnn(inputs, classes, condition.gate, design, seed=seed))
