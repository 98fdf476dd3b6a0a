"""Advantage actor-critic, as a problem for the training loop."""

import math
from collections.abc import Iterator

import numpy as np
from torch import Tensor

from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.training import advantage
from gatedloops.training.advantage import Episodes
from gatedloops.training.descent import Loss
from gatedloops.training.loop import Problem
from gatedloops.training.reward import Training
from gatedloops.training.rollout_kernel import summarise
from gatedloops.training.rollouts import Chance, Player

MEASURES = ["updates", "episodes", "return", "success", "rewarded", "chose", "rewarded_choice"]
"""Of each window. The last four are percentages of its episodes: those that succeeded, ended on a
reward, ended on an action other than 0, and did both."""


class ActorCritic(Problem):
    """An epoch is one window of the goal, judged on the episodes that were learned from.

    `block` tells apart the random streams of successive trainings with one seed.
    """

    def __init__(
        self, network: GatedCircuit, player: Player, training: Training, seed: int, block: int = 0
    ) -> None:
        self.model = self.network = network
        self.direct = network.direct()
        self.player, self.training, self.seed, self.block = player, training, seed, block
        self.name = f"{network.name} on {training.environment.id}, seed {seed}"
        self.window = math.ceil(training.goal.episodes / player.count)
        self.epochs = math.ceil(training.goal.max_updates / self.window)

    def updates(self, epoch: int) -> Iterator[Loss]:
        chance = Chance.from_stream(stream(self.seed, "episodes", self.block, epoch))
        self.sums = np.zeros(len(MEASURES) - 2)
        for update in range(self.window):
            episodes = self.player.play(self.network, chance, self.direct)
            if epoch == 1 and not update and self.training.goal.measure == "success":
                self.player.require_success(episodes)
            if self.training.goal.measure == "termination":
                episodes.succeeded[:] = (episodes.terminal & episodes.live).any(0)
            summarise(
                episodes.actions, episodes.rewards, episodes.live, episodes.succeeded, self.sums
            )
            scale = self.training.environment.reward_scale
            yield self._terms(episodes._replace(rewards=episodes.rewards * scale))

    def _terms(self, episodes: Episodes) -> Iterator[Tensor | float]:
        if self.direct is None:
            yield advantage.loss(episodes, self.training.objective)
            return
        loss, by_outputs = advantage.differentiated(episodes, self.training.objective)
        self.direct.backward(self.player.shown[: len(by_outputs)], by_outputs)
        yield loss

    def validate(self, epoch: int) -> dict[str, float]:
        updates, goal = epoch * self.window, self.training.goal
        means = self.sums / (self.window * self.player.count) * [1, 100, 100, 100, 100]
        row = dict(
            zip(MEASURES, [updates, updates * self.player.count, *means.tolist()], strict=True)
        )
        return row | {"done": goal.level is not None and row[goal.column] >= goal.level}

    def describe(self, row: dict[str, float]) -> str:
        return f"{self.training.goal.measure} {row[self.training.goal.column]:.1f}"
