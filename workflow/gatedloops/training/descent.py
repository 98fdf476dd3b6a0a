"""One update of Adam, on all of a model's weights at once."""

import math
from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.optim.adam import adam

from gatedloops.training.optimiser import Adam


class Descent:
    """Makes the trained parameters views of one vector, so that a step is a few tensor operations.

    For a small model, `torch.optim.Adam` takes longer than the forward and backward passes.
    `penalties` adds coefficient × mean(w²) to the loss for each matrix w.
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
        }

    def update(self, loss: Tensor | Iterable[Tensor]) -> float:
        """Descend a loss, or a sum of terms, and return it. If it is not finite, skip: NaN."""
        return descend([self], loss)[0]

    def _clear(self) -> None:
        if self._shrinkage is None:
            self._gradient.zero_()
        else:
            torch.mul(self._shrinkage, self._weights, out=self._gradient)

    def _step(self, loss: float) -> float:
        norm = torch.linalg.vector_norm(self._gradient).item()
        if not math.isfinite(loss + norm):
            return math.nan
        if self.settings.clip_norm and norm > self.settings.clip_norm:
            self._gradient *= self.settings.clip_norm / norm
        adam(
            [self._weights],
            [self._gradient],
            [self.state["mean"]],
            [self.state["square"]],
            [],
            [self.state["steps"]],
            foreach=False,
            fused=True,
            lr=self.settings.learning_rate,
            beta1=0.9,
            beta2=0.999,
            weight_decay=self.settings.weight_decay,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
        )
        return loss


def descend(descents: Sequence[Descent], loss: Tensor | Iterable[Tensor]) -> list[float]:
    """`Descent.update` for independent models at once. A term has a value for each."""
    for descent in descents:
        descent._clear()
    losses = []
    for term in [loss] if isinstance(loss, Tensor) else loss:
        term.backward(torch.ones_like(term))
        losses.append(term.tolist() if term.ndim else [term.item()])
    totals = map(sum, zip(*losses, strict=True))
    return [descent._step(total) for descent, total in zip(descents, totals, strict=True)]
