"""The measures' positive controls: ideal cells, with noise, on the paths of a survey."""

import numpy as np

from gatedloops.models.architecture import STEP_MS
from gatedloops.randomness import stream
from gatedloops.studies.navigation import offline, tuning
from gatedloops.studies.navigation.probes import Replay, Survey
from gatedloops.studies.navigation.recording import Explored
from gatedloops.tasks.arena import Arena
from gatedloops.tasks.protocol import Navigation

SPEED, GRID_SPACING_M = 0.21, 0.4
"""The paper's slower replay, in m/s, and the distance between a grid cell's fields."""

_NOISE_SD, _GRID_CELLS = 0.02, 64


def findings(task: Navigation, survey: Survey, replay: Replay, seed: int) -> dict[str, float]:
    """Grid cells stand for EC and place cells for CA1, which replay straight paths at `SPEED`.

    `active_error` is the share found active less the share whose fields the path crosses.
    """
    arena, rng = Arena(task), stream(seed, "planted")
    positions = arena.walk(survey.paths, rng).positions[1:].reshape(-1, 2)
    centres = task.start_share * arena.centres

    def noisy(rates: np.ndarray) -> np.ndarray:
        return np.maximum(rates + rng.normal(0, _NOISE_SD, rates.shape), 0).astype(np.float32)

    def fields(at: np.ndarray) -> np.ndarray:
        return place_cells(at, centres, task.field_sd_m)

    rates = {"ec": noisy(grid_cells(positions, GRID_SPACING_M)), "ca1": noisy(fields(positions))}
    explored = Explored(arena, survey, positions, rates)
    grids, places = (tuning.describe(explored, area, rng) for area in rates)
    heading = np.exp(2j * np.pi * rng.random((replay.starts, 1))).view(float)
    travelled = SPEED * STEP_MS / 1000 * np.arange(replay.steps)[:, None, None]
    paths = 0.8 * task.start_share * arena.scatter(replay.starts, rng) + travelled * heading
    found = offline.Cells(explored).describe(noisy(fields(paths)), rng)
    return {
        "grid_percent": grids.query("measure == 'grid' and kind == 'observed'").percent.item(),
        "bits": places.query("measure == 'information' and kind == 'observed'").score.item(),
        "sequence_percent": found["sequence_percent"],
        "speed_error": abs(found["speed"] - SPEED),
        "active_error": abs(found["active_percent"] - 100 * np.mean(fields(paths).max(0) > 0.5)),
    }


def place_cells(positions: np.ndarray, centres: np.ndarray, sd: float) -> np.ndarray:
    squares = (positions**2).sum(-1)[..., None] - 2 * positions @ centres.T + (centres**2).sum(1)
    return np.exp(-squares / (2 * sd**2))


def grid_cells(positions: np.ndarray, spacing: float) -> np.ndarray:
    """Three waves at 60°, with each cell's own orientation."""
    angles = np.linspace(0, 1, _GRID_CELLS)[:, None] + np.radians([0, 60, 120])
    waves = 4 * np.pi / (3**0.5 * spacing) * np.stack([np.cos(angles), np.sin(angles)])
    return (1.5 + np.cos(np.tensordot(positions, waves, 1)).sum(-1)) / 4.5
