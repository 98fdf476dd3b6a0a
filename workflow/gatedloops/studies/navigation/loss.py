"""The loss on the place cells' logits. It is in torch, and in NumPy with its slopes."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops.simd.lanes import Floats

_FLOOR = 60
"""How far below the largest a logit may lie, so that no gradient is denormal, and so slow."""


class PlaceLoss(NamedTuple):
    """The mean cross-entropy against a place code, shaped (step, path, place)."""

    code: Floats

    def __call__(self, logits: Tensor) -> Tensor:
        logits = logits.clamp(min=logits.detach().amax(2, keepdim=True) - _FLOOR)
        return -(torch.from_numpy(self.code).to(logits) * logits.log_softmax(2)).sum(2).mean()

    @np.errstate(all="ignore")  # activity may overflow
    def with_slopes(self, logits: Floats) -> tuple[float, Floats]:
        rows, below = logits.size // logits.shape[2], logits - logits.max(2, keepdims=True)
        counted = below >= -_FLOOR
        log_chances = torch.from_numpy(below).clamp_(min=-_FLOOR).log_softmax(2)
        loss = -np.vecdot(self.code, log_chances.numpy()).mean(dtype=float)
        slopes = log_chances.exp_().numpy()
        slopes -= self.code
        slopes *= counted
        slopes /= rows
        return float(loss), slopes
