"""The loss of advantage actor-critic with its derivatives, as `advantage.loss` defines it."""

import math

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import Floats


@kernel
def differentiate(
    outputs: Floats,
    actions: NDArray[np.int64],
    rewards: NDArray[np.float64],
    live: NDArray[np.bool_],
    terminal: NDArray[np.bool_],
    discount: float,
    trace_decay: float,
    critic_weight: float,
    entropy_weight: float,
    by_outputs: Floats,
) -> float:
    """Return the loss, and fill the live steps of `by_outputs`."""
    (steps, episodes, width), loss = outputs.shape, 0.0
    share = 1 / episodes
    for episode in range(episodes):
        advantage = following = 0.0
        for step in range(steps - 1, -1, -1):
            now, by = outputs[step, episode], by_outputs[step, episode]
            if live[step, episode]:
                later = 0 if terminal[step, episode] else following
                advantage *= discount * trace_decay
                advantage += rewards[step, episode] + discount * later - now[width - 1]
                action = actions[step, episode]
                loss += _actor(now[:-1], action, advantage, entropy_weight, share, by)
                loss += critic_weight * advantage * advantage
                by[width - 1] = -2 * critic_weight * advantage * share
            following = now[width - 1]
    return float32(loss) * share


@inline
def _actor(
    logits: Floats, action: int, advantage: float, entropy_weight: float, share: float, by: Floats
) -> float:
    """-A ln π(a) - β H(π). `by` gets that `share` of its derivatives."""
    most = logits[0]
    for logit in logits:
        most = max(most, logit)
    odds = weighted = float32(0)
    for k in range(len(logits)):
        by[k] = math.exp(logits[k] - most)
        odds, weighted = odds + by[k], weighted + by[k] * (logits[k] - most)
    inverse, log_odds = float32(1) / odds, math.log(odds)
    mean = weighted * inverse
    for k in range(len(logits)):
        pull = advantage + entropy_weight * (logits[k] - most - mean)
        by[k] = share * (by[k] * inverse * pull - advantage * (k == action))
    return entropy_weight * (mean - log_odds) - advantage * (logits[action] - most - log_odds)
