"""The recurrent drive Γ, from rates r and feedback h, shaped (trial, unit), and W[post, pre]."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import linear, softplus

Coupling = Callable[[Tensor, Tensor, Tensor], Tensor]

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "linear": lambda x: x,
    "relu": torch.relu,
    "sigmoid": torch.sigmoid,
    "tanh": torch.tanh,
    "softplus": softplus,
    "retanh": lambda x: x.relu().tanh(),
}


def vanilla(rate: Tensor, feedback: Tensor, weight: Tensor) -> Tensor:
    """W r of Eq. 1."""
    return linear(rate, weight)


def additive(rate: Tensor, feedback: Tensor, weight: Tensor) -> Tensor:
    """W r + h of Eq. 5."""
    return linear(rate, weight) + feedback


def multiplicative(rate: Tensor, feedback: Tensor, weight: Tensor) -> Tensor:
    """(W ⊙ h hᵀ) r of Eq. 6, as h ⊙ W(h ⊙ r) so that no N × N mask is built."""
    return feedback * linear(feedback * rate, weight)


def combined(rate: Tensor, feedback: Tensor, weight: Tensor) -> Tensor:
    """(W ⊙ h hᵀ) r + h of Eq. S15."""
    return multiplicative(rate, feedback, weight) + feedback


def shuffled(rate: Tensor, feedback: Tensor, weight: Tensor) -> Tensor:
    """A control: each trial is gated by another trial of its batch."""
    return multiplicative(rate, feedback.roll(1, 0), weight)


BY_NAME: dict[str, Coupling] = {
    "vanilla": vanilla,
    "additive": additive,
    "multiplicative": multiplicative,
    "combined": combined,
    "constant": vanilla,  # with W scaled by the square of a fixed gate
    "shuffled": shuffled,
}
