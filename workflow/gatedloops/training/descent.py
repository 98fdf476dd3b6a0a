"""One update of Adam, on all of a model's weights at once."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.adam import adam

from gatedloops.models.devices import suits_kernels
from gatedloops.simd.jit import trusting
from gatedloops.training import descent_kernel
from gatedloops.training.optimiser import Adam

BETAS, EPSILON = (0.9, 0.999), 1e-8

RETREAT = 0.98
"""What the weights are multiplied by each time that stepping back leaves an overflow."""

Loss = Tensor | Iterable[Tensor | float]
"""A loss, or terms that sum to it. They are asked for once the gradients have been cleared, so a
term may be a plain number whose gradient a kernel has just added to each `.grad`."""

_clear_fused, _step_fused = trusting(descent_kernel.clear), trusting(descent_kernel.step)


class Descent:
    """Makes the trained parameters views of one vector, so that a step is one call of a kernel.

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
        first, penalised = 0, list[tuple[slice, float]]()
        for parameter, size in zip(trained, sizes, strict=True):
            part = slice(first, first := first + size)
            parameter.data = self._weights[part].view_as(parameter)
            parameter.grad = self._gradient[part].view_as(parameter)
            if penalties and parameter in penalties:
                penalised.append((part, 2 * penalties[parameter] / size))
        self.state = {
            "mean": torch.zeros_like(self._weights),
            "square": torch.zeros_like(self._weights),
            "steps": self._weights.new_zeros(()),
            "fallback": self._weights.clone(),
        }
        held = (self._weights, self._gradient, *self.state.values())
        self._vector: descent_kernel.Vector | None = None
        self._shrinkage: Tensor | None = None
        if suits_kernels(*held):
            parts = np.array([(part.start, part.stop) for part, _ in penalised], np.int64)
            shrinkage = np.array([shrinkage for _, shrinkage in penalised], np.float32)
            arrays = [tensor.numpy().reshape(-1) for tensor in held]
            self._vector = descent_kernel.Vector._make([*arrays, parts.reshape(-1, 2), shrinkage])
        elif penalised:
            self._shrinkage = torch.zeros_like(self._weights)
            for part, factor in penalised:
                self._shrinkage[part] = factor

    def update(self, loss: Loss) -> float:
        """Descend a loss, and return it. An overflow returns NaN."""
        return descend([self], loss)[0]

    def for_kernels(self) -> tuple[descent_kernel.Vector, descent_kernel.Settings]:
        """For a kernel that makes its own updates. After an overflow, it needs `step_back`."""
        assert self._vector
        given = self.settings
        rest = (float(given.weight_decay), float(given.clip_norm or math.inf))
        rate = float(given.learning_rate)
        return self._vector, descent_kernel.Settings(rate, *BETAS, EPSILON, *rest)

    def step_back(self) -> None:
        self._weights.copy_(self.state["fallback"])
        self.state["fallback"].mul_(RETREAT)
        self.state["mean"].zero_()

    def _clear(self) -> None:
        if self._vector:
            _clear_fused(self._vector)
        elif self._shrinkage is not None:
            torch.mul(self._shrinkage, self._weights, out=self._gradient)
        else:
            self._gradient.zero_()


def descend(descents: Sequence[Descent], loss: Loss) -> list[float]:
    """`Descent.update` for independent models at once. A term has a value for each."""
    for descent in descents:
        descent._clear()
    totals = [0.0] * len(descents)
    for term in [loss] if isinstance(loss, Tensor) else loss:
        totals = [total + value for total, value in zip(totals, _values(term), strict=True)]
    finite = [d for d, total in zip(descents, totals, strict=True) if math.isfinite(total)]
    fused = descents[0]._vector
    moved = [d for d in finite if _step_fused(*d.for_kernels())] if fused else _step(finite)
    for index, descent in enumerate(descents):
        if descent not in moved:
            descent.step_back()
            totals[index] = math.nan
    return totals


def _values(term: Tensor | float) -> list[float]:
    """After its backward pass, if it needs one."""
    if not isinstance(term, Tensor):
        return [term]
    (term.sum() if term.ndim else term).backward()  # a given gradient makes torch import SymPy
    return term.tolist() if term.ndim else [term.item()]


def _step(candidates: Sequence[Descent]) -> list[Descent]:
    """Step those whose gradient is finite, and return them. They share their settings."""
    norms = [torch.linalg.vector_norm(each._gradient) for each in candidates]
    pairs = zip(candidates, torch.stack(norms).tolist() if norms else [], strict=True)
    moving = {descent: norm for descent, norm in pairs if math.isfinite(norm)}
    if not moving:
        return []
    settings = candidates[0].settings
    for descent, norm in moving.items():
        descent.state["fallback"].copy_(descent._weights)
        if settings.clip_norm and norm > settings.clip_norm:
            descent._gradient *= settings.clip_norm / norm
    adam(
        [descent._weights for descent in moving],
        [descent._gradient for descent in moving],
        [descent.state["mean"] for descent in moving],
        [descent.state["square"] for descent in moving],
        [],
        [descent.state["steps"] for descent in moving],
        foreach=False,
        fused=True,
        lr=settings.learning_rate,
        beta1=BETAS[0],
        beta2=BETAS[1],
        weight_decay=settings.weight_decay,
        eps=EPSILON,
        amsgrad=False,
        maximize=False,
    )
    return list(moving)
