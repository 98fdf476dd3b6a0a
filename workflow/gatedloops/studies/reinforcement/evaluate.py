"""A trained mountain-car agent on new episodes."""

import numpy as np
import pandas as pd
import torch

import gatedloops.tasks.environments  # noqa: F401
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.training.gated_files import load_final
from gatedloops.training.own_code import isolated
from gatedloops.training.reward import Environment
from gatedloops.training.rollouts import Chance, Player

_GRID, _HELD_STEPS = 31, 10


@torch.no_grad()
def drive(run: Workspace, environment: Environment, episodes: int) -> Tables:
    """The value of a state is the critic's after it has been shown that state for a while.

    The map also has the path of the first episode, in the rows with a `step`.
    """
    network = load_final(run.parents["agent"])
    with isolated(run.seed):
        player = Player(environment, episodes)
        played = player.play(network, Chance.from_stream(stream(run.seed, "test episodes")))
    outcome = {
        "episodes": episodes,
        "successes": played.succeeded.sum(),
        "return": played.totals.mean(),
    }
    space = player.copies.vector.single_observation_space
    axes = np.linspace(space.low, space.high, _GRID).T  # type: ignore[attr-defined]
    states = np.stack(np.meshgrid(*axes), -1).reshape(-1, 2).astype(np.float32)
    value = network(torch.from_numpy(states * player.scale).expand(_HELD_STEPS, -1, -1)).outputs[
        -1, :, -1
    ]
    grid = pd.DataFrame(states, columns=["position", "velocity"])
    path = pd.DataFrame(player.seen[: played.live[:, 0].sum() + 1, 0], columns=grid.columns)
    return {
        "test": pd.DataFrame([outcome]),
        "map": pd.concat(
            [
                grid.assign(value=value.numpy() / environment.reward_scale),
                path.assign(step=path.index),
            ]
        ),
    }
