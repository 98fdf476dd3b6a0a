"""An entorhinal-hippocampal circuit's activity as it runs about."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops.analysis import maps
from gatedloops.analysis.replay import PlaceDecoder
from gatedloops.models.hippocampus.network import Hippocampus, Rates
from gatedloops.randomness import stream
from gatedloops.studies.navigation.probes import Survey
from gatedloops.studies.navigation.train import walk
from gatedloops.tasks.arena import Arena
from gatedloops.tasks.protocol import Navigation

AREAS = Rates._fields
_LARGEST_RATE = 1e6
_PATHS_AT_ONCE = 256


@torch.no_grad()
def respond(
    network: Hippocampus, inputs: Tensor, start: Tensor, noise: Tensor, tau_ms: float | None = None
) -> dict[str, np.ndarray]:
    """By area. A path on which activity explodes counts as silent."""
    found = {area: np.empty(tuple(noise.shape), np.float32) for area in AREAS}
    for first in range(0, len(start), _PATHS_AT_ONCE):
        part = slice(first, first + _PATHS_AT_ONCE)
        rates = network(inputs[:, part], start[part], noise[:, part], tau_ms=tau_ms)
        bounded = torch.stack([(area < _LARGEST_RATE).all(2).all(0) for area in rates]).all(0)
        for name, area in rates._asdict().items():
            found[name][:, part] = area.where(bounded[:, None], 0).numpy()
    return found


class Explored(NamedTuple):
    """Positions and each area's rates, shaped (sample, …), on paths like those of training.

    At the published size it takes 330 MB, so a job holds one at a time.
    """

    arena: Arena
    survey: Survey
    positions: np.ndarray
    rates: dict[str, np.ndarray]

    @property
    def radius(self) -> float:
        return starting_radius(self.arena.task)

    def maps(self, area: str, radius: float | None = None) -> np.ndarray:
        reach = radius or self.radius
        return maps.rate_maps(self.rates[area], self.positions, reach, self.survey.bins)

    def decoder(self, area: str) -> PlaceDecoder:
        return PlaceDecoder(
            self.rates[area], self.arena.place_code(self.positions), self.arena.centres
        )


def starting_radius(task: Navigation) -> float:
    """Of the region in which paths start."""
    return task.start_share * task.radius_m


def explore(
    network: Hippocampus, task: Navigation, survey: Survey, seed: int, visit: int = 0
) -> Explored:
    paths = walk(arena := Arena(task), network, survey.paths, stream(seed, "survey", visit))
    positions = paths.positions[1:].reshape(-1, 2)
    rates = {k: v.reshape(len(positions), -1) for k, v in respond(network, *paths[:3]).items()}
    return Explored(arena, survey, positions, rates)
