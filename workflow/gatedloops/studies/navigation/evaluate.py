"""Spatial tuning, remapping and decoding in a trained entorhinal-hippocampal circuit."""

import numpy as np
import pandas as pd
import torch

from gatedloops.analysis import maps
from gatedloops.models.hippocampus.network import Hippocampus
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.navigation import offline, planted, tuning
from gatedloops.studies.navigation.probes import Perturbation, Replay, Survey
from gatedloops.studies.navigation.recording import (
    AREAS,
    Explored,
    explore,
    respond,
    starting_radius,
)
from gatedloops.studies.navigation.train import Walk, build, error_cm, load, tracking_error_cm, walk
from gatedloops.tasks.protocol import Navigation

_EXAMPLE_CELLS, _EXAMPLE_PATHS = 2, 5


def awake(run: Workspace, survey: Survey, perturbation: Perturbation) -> Tables:
    """Tuning after and before training, and the effect of perturbed inputs."""
    network, condition = load(run.parents["circle"])
    rng, tuned = stream(run.seed, "shuffles"), list[pd.DataFrame]()

    def surveyed(name: str, network: Hippocampus) -> Explored:
        found = explore(network, condition.task, survey, run.seed)
        tuned.extend(tuning.describe(found, area, rng).assign(network=name) for area in AREAS)
        return found

    network.requires_grad_(False)
    perturbed = _perturb(network, surveyed("trained", network), perturbation, run.seed)
    surveyed("untrained", build(condition, run.seed))
    return {"tuning": pd.concat(tuned), **perturbed}


def remap(run: Workspace, survey: Survey) -> Tables:
    """Examples are EC's cells with the best grid scores, and the others' most informative cells."""
    loaded = [load(run.parents[parent]) for parent in ("circle", "circle", "square")]
    radius = max(starting_radius(condition.task) for _, condition in loaded)

    def fields(explored: Explored) -> dict[str, np.ndarray]:
        return {area: explored.maps(area, radius) for area in AREAS}

    visits = [fields(explore(n, c.task, survey, run.seed, k)) for k, (n, c) in enumerate(loaded)]
    remapping, examples = [], []
    for area in AREAS:
        first, *later = (visit[area] for visit in visits)
        live = tuning.live_cells(first)
        scores = maps.grid_scores(first) if area == "ec" else maps.spatial_information(first)
        best = np.argsort(-np.where(live, scores, -np.inf))[:_EXAMPLE_CELLS]
        for arena, shown in zip(("circle", "square"), later, strict=True):
            alike = pd.Series(maps.correlations(first, shown)[live]).median()
            remapping.append((area, arena, alike))
            examples += [
                _pixels(shown[cell]).assign(area=area, rank=rank, arena=arena)
                for rank, cell in enumerate(best)
            ]
    return {
        "remapping": pd.DataFrame(remapping, columns=["area", "arena", "correlation"]),
        "maps": pd.concat(examples),
    }


def _pixels(image: np.ndarray) -> pd.DataFrame:
    row, column = np.indices(image.shape).reshape(2, -1)
    return pd.DataFrame({"row": row, "column": column, "rate": image.ravel()})


def _perturb(network: Hippocampus, explored: Explored, probe: Perturbation, seed: int) -> Tables:
    """Decoding from one area with noisy inputs, and the network's own error with inputs removed."""
    arena, rng = explored.arena, stream(seed, "perturbation")
    inputs, start, noise, positions = walk(arena, network, probe.paths, rng)
    noisy = inputs + probe.sd * torch.from_numpy(rng.standard_normal(inputs.shape, np.float32))
    rates = {
        name: respond(network, u, start, noise)
        for name, u in (("usual", inputs), ("perturbed", noisy))
    }
    errors, examples = [], [offline.path_table(positions[1:, :_EXAMPLE_PATHS]).assign(area="true")]
    for area in ("ca1", "ca3"):
        decoder = explored.decoder(area)
        decoded = {name: decoder(found[area]) for name, found in rates.items()}
        errors.append(
            pd.DataFrame({"area": area, **{k: error_cm(v, positions) for k, v in decoded.items()}})
        )
        examples += [
            offline.path_table(v[:, :_EXAMPLE_PATHS]).assign(area=area, inputs=k)
            for k, v in decoded.items()
        ]
    removals = []
    for removed, kept in {
        "nothing": [1, 1, 1, 1],
        "velocity": [0, 0, 1, 1],
        "view": [1, 1, 0, 0],
    }.items():
        paths = Walk(inputs * torch.tensor(kept), start, noise, positions)
        removals.append((removed, tracking_error_cm(network, arena, paths)))
    return {
        "errors": pd.concat(errors),
        "decoded": pd.concat(examples),
        "removals": pd.DataFrame(removals, columns=["removed", "error_cm"]),
    }


def at_rest(run: Workspace, survey: Survey, replay: Replay) -> Tables:
    return offline.examine(*load(run.parents["circle"]), survey, replay, run.seed)


def plant(run: Workspace, task: Navigation, survey: Survey, replay: Replay) -> Tables:
    return {"planted": pd.DataFrame([planted.findings(task, survey, replay, run.seed)])}
