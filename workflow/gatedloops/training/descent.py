"""One update of Adam, on all of a model's weights at once."""

import math
from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.optim.adam import adam

from gatedloops.training.optimiser import Adam

RETREAT = 0.98
"""What the weights are multiplied by each time that stepping back leaves an overflow."""


class Descent:
    """Makes the trained parameters views of one vector, so that a step is a few tensor operations.

    For a small model, `torch.optim.Adam` takes longer than the forward and backward passes.
    `penalties` adds coefficient × mean(w²) to the loss for each matrix w.

    An update whose loss or gradient is not finite is skipped. The weights step back to the last
    that gave a finite one, and lose their momentum. While those overflow too, they shrink.
    """

    def __init__(
        self, model: nn.Module, settings: Adam, penalties: Mapping[Tensor, float] | None = None
    ) -> None:
        trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
        sizes = [parameter.numel() for parameter in trained]
        self.settings = settings
        self._weights = torch.cat([parameter.detach().flatten() for parameter in trained])
        self._gradient = torch.zeros_like(self._weights)
        self._shrinkage = torch.zeros_like(self._weights) if penalties else None
        first = 0
        for parameter, size in zip(trained, sizes, strict=True):
            part = slice(first, first := first + size)
            parameter.data = self._weights[part].view_as(parameter)
            parameter.grad = self._gradient[part].view_as(parameter)
            if self._shrinkage is not None and penalties and parameter in penalties:
                self._shrinkage[part] = 2 * penalties[parameter] / size
        self.state = {
            "mean": torch.zeros_like(self._weights),
            "square": torch.zeros_like(self._weights),
            "steps": self._weights.new_zeros(()),
            "fallback": self._weights.clone(),
        }

    def update(self, loss: Tensor | Iterable[Tensor]) -> float:
        """Descend a loss, or a sum of terms, and return it. An overflow returns NaN."""
        return descend([self], loss)[0]

    def _clear(self) -> None:
        if self._shrinkage is None:
            self._gradient.zero_()
        else:
            torch.mul(self._shrinkage, self._weights, out=self._gradient)

    def _step_back(self) -> None:
        self._weights.copy_(self.state["fallback"])
        self.state["fallback"].mul_(RETREAT)
        self.state["mean"].zero_()


def descend(descents: Sequence[Descent], loss: Tensor | Iterable[Tensor]) -> list[float]:
    """`Descent.update` for independent models at once. A term has a value for each."""
    for descent in descents:
        descent._clear()
    losses = []
    for term in [loss] if isinstance(loss, Tensor) else loss:
        term.backward(torch.ones_like(term))
        losses.append(term.tolist() if term.ndim else [term.item()])
    norms = torch.stack([torch.linalg.vector_norm(each._gradient) for each in descents]).tolist()
    totals = zip(map(sum, zip(*losses, strict=True)), norms, strict=True)
    kept = [total if math.isfinite(total + norm) else math.nan for total, norm in totals]
    moving = []
    for descent, norm, total in zip(descents, norms, kept, strict=True):
        if math.isnan(total):
            descent._step_back()
        else:
            moving.append((descent, norm))
    _step(moving)
    return kept


def _step(moving: Sequence[tuple[Descent, float]]) -> None:
    """For models that share their settings, each with the norm of its gradient."""
    if not moving:
        return
    descents, settings = [descent for descent, _ in moving], moving[0][0].settings
    for descent, norm in moving:
        descent.state["fallback"].copy_(descent._weights)
        if settings.clip_norm and norm > settings.clip_norm:
            descent._gradient *= settings.clip_norm / norm
    adam(
        [descent._weights for descent in descents],
        [descent._gradient for descent in descents],
        [descent.state["mean"] for descent in descents],
        [descent.state["square"] for descent in descents],
        [],
        [descent.state["steps"] for descent in descents],
        foreach=False,
        fused=True,
        lr=settings.learning_rate,
        beta1=0.9,
        beta2=0.999,
        weight_decay=settings.weight_decay,
        eps=1e-8,
        amsgrad=False,
        maximize=False,
    )
