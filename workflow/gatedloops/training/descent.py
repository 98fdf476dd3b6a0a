"""One update of Adam, on all of a model's weights at once."""

import math
from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor, nn

from gatedloops.training.optimiser import Adam


class Descent:
    """Makes the trained parameters views of one vector, so that a step is a few tensor operations.

    For a small model, `torch.optim` takes longer than the forward and backward passes together.
    `penalties` adds coefficient × mean(w²) to the loss for each matrix w.
    """

    def __init__(
        self, model: nn.Module, settings: Adam, penalties: Mapping[Tensor, float] | None = None
    ) -> None:
        trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
        sizes = [parameter.numel() for parameter in trained]
        self.settings = settings
        self._weights = nn.utils.parameters_to_vector(trained).detach()
        self._gradient = torch.zeros_like(self._weights)
        self._shrinkage = torch.zeros_like(self._weights) if penalties else None
        first = 0
        for parameter, size in zip(trained, sizes, strict=True):
            part = slice(first, first := first + size)
            parameter.data = self._weights[part].view_as(parameter)
            parameter.grad = self._gradient[part].view_as(parameter)
            if penalties and self._shrinkage is not None:
                self._shrinkage[part] = 2 * penalties.get(parameter, 0) / size
        self.state = {
            "mean": torch.zeros_like(self._weights),
            "square": torch.zeros_like(self._weights),
            "steps": self._weights.new_zeros(()),
        }

    def update(self, terms: Iterable[Tensor]) -> float:
        """Descend the sum of `terms`, and return it. If it is not finite, skip and return NaN."""
        return descend([self], terms)[0]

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
        torch._fused_adam_(
            [self._weights],
            [self._gradient],
            [self.state["mean"]],
            [self.state["square"]],
            [],
            [self.state["steps"].add_(1)],
            lr=self.settings.learning_rate,
            beta1=0.9,
            beta2=0.999,
            weight_decay=self.settings.weight_decay,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
        )
        return loss


def descend(descents: Sequence[Descent], terms: Iterable[Tensor]) -> list[float]:
    """`Descent.update` for independent models at once. A term has a value for each."""
    for descent in descents:
        descent._clear()
    losses = []
    for term in terms:
        term.backward(torch.ones_like(term))
        losses.append(term.tolist() if term.ndim else [term.item()])
    totals = map(sum, zip(*losses, strict=True))
    return [descent._step(loss) for descent, loss in zip(descents, totals, strict=True)]
