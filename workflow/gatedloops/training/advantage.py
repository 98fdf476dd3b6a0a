"""The loss of advantage actor-critic."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from gatedloops.simd.lanes import Floats
from gatedloops.training import advantage_kernel
from gatedloops.training.reward import Objective


class Episodes(NamedTuple):
    """Shaped (step, episode). `outputs` has each action's logit and then the value.

    A step counts only if it is `live`. An episode that a time limit cuts off is followed by a step
    that is not, which gives the value of its last state. `succeeded` has a value an episode.
    """

    outputs: Tensor
    actions: NDArray[np.int64]
    rewards: NDArray[np.float64]
    live: NDArray[np.bool_]
    terminal: NDArray[np.bool_]
    succeeded: NDArray[np.bool_]

    @property
    def totals(self) -> NDArray[np.float64]:
        return (self.rewards * self.live).sum(0)


@np.errstate(over="ignore", invalid="ignore")  # a network may diverge
def returns(episodes: Episodes, objective: Objective) -> NDArray[np.float64]:
    """The critic's targets, V + δ, where δ = R + γ V′ - V and V′ is 0 after a terminal step.

    With a `trace_decay` κ, each later δ is added too, times (γ κ) for each step between.
    """
    value = episodes.outputs[..., -1].detach().cpu().numpy()
    following = np.where(episodes.terminal, 0, np.roll(value, -1, 0))
    errors = np.where(episodes.live, episodes.rewards + objective.discount * following - value, 0)
    if decay := objective.discount * objective.trace_decay:
        for step in range(len(errors) - 2, -1, -1):
            errors[step] += decay * errors[step + 1]
    return value + errors


def loss(episodes: Episodes, objective: Objective) -> Tensor:
    """The mean over episodes of Σ [-A ln π(a) + λ A² - β H(π)], where A is the return less V.

    The actor's A and the critic's target are held constant.
    """
    outputs, steps = episodes.outputs, np.flatnonzero(episodes.live)

    def live(values: np.ndarray) -> Tensor:
        return torch.from_numpy(values.take(steps)).to(outputs.device)

    # Actions first: torch's softmax is slow along a short last axis.
    chosen = outputs.flatten(0, 1).T.index_select(1, torch.from_numpy(steps).to(outputs.device))
    logits, value = chosen.split([len(chosen) - 1, 1])
    advantage = live(returns(episodes, objective)).to(outputs.dtype) - value
    log_policy = logits.log_softmax(0)
    actor = advantage.detach() * log_policy.gather(0, live(episodes.actions)[None])
    negentropy = (log_policy.exp() * log_policy).sum()
    total = (objective.critic_weight * advantage.square() - actor).sum()
    return total.add(negentropy, alpha=objective.entropy_weight) / outputs.shape[1]


def differentiated(episodes: Episodes, objective: Objective) -> tuple[float, Floats]:
    """`loss` by a kernel, and its derivatives by the outputs, up to the last live step."""
    outputs = episodes.outputs.numpy()
    by_outputs = np.zeros(outputs.shape, np.float32)
    given = (episodes.actions, episodes.rewards, episodes.live, episodes.terminal)
    discounts = (float(objective.discount), float(objective.trace_decay))
    weights = (float(objective.critic_weight), float(objective.entropy_weight))
    value = advantage_kernel.differentiate(outputs, *given, *discounts, *weights, by_outputs)
    return value, by_outputs[: np.count_nonzero(episodes.live.any(1))]
