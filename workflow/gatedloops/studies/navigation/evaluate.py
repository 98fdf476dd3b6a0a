"""Spatial tuning, remapping and decoding in a trained entorhinal-hippocampal circuit."""

import numpy as np
import pandas as pd
import torch

from gatedloops.analysis import maps
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.navigation import offline
from gatedloops.studies.navigation.probes import Perturbation, Replay, Survey
from gatedloops.studies.navigation.recording import AREAS, Explored, respond
from gatedloops.studies.navigation.train import Walk, error_cm, load, tracking_error_cm, walk

_EXAMPLE_CELLS, _EXAMPLE_PATHS = 2, 5


def _explore(run: Workspace, parent: str, survey: Survey, visit: int = 0) -> Explored:
    network, condition = load(run.parents[parent])
    return Explored(network.requires_grad_(False), condition.task, survey, run.seed, visit)


def awake(run: Workspace, survey: Survey, perturbation: Perturbation) -> Tables:
    """Examples are EC's cells with the best grid scores, and the others' most informative cells."""
    circle, again, square = (
        _explore(run, p, survey, k) for k, p in enumerate(["circle", "circle", "square"])
    )
    radius = max(place.arena.task.radius_m for place in (circle, square))
    rng, tuning, remapping, examples = stream(run.seed, "shuffles"), [], [], []
    for area in AREAS:
        first, second, other = (place.maps(area, radius) for place in (circle, again, square))
        mixed = maps.rate_maps(
            circle.rates[area], rng.permutation(circle.positions), radius, survey.bins
        )
        scores = {
            "grid": [maps.grid_scores(m) for m in (first, maps.without_orientation(first, rng))],
            "information": [maps.spatial_information(m) for m in (first, mixed)],
        }
        peaks = np.nanmax(first, (1, 2))
        live = peaks >= 0.1 * np.median(peaks[peaks >= peaks.mean()])
        for measure, pair in scores.items():
            for kind, values in zip(("observed", "shuffled"), pair, strict=True):
                beyond = values[live] > np.quantile(pair[1][live], 0.95)
                tuning.append((area, measure, kind, values[live].mean(), 100 * beyond.mean()))
        for arena, later in (("circle", second), ("square", other)):
            remapping.append(
                (area, arena, pd.Series(maps.correlations(first, later)[live]).median())
            )
        ranked = np.where(live, scores["grid" if area == "ec" else "information"][0], -np.inf)
        for rank, cell in enumerate(np.argsort(-ranked)[:_EXAMPLE_CELLS]):
            for arena, shown in (("circle", second), ("square", other)):
                examples.append(_pixels(shown[cell]).assign(area=area, rank=rank, arena=arena))
    return {
        "tuning": pd.DataFrame(tuning, columns=["area", "measure", "kind", "score", "percent"]),
        "remapping": pd.DataFrame(remapping, columns=["area", "arena", "correlation"]),
        "maps": pd.concat(examples),
        **_perturb(circle, perturbation, run.seed),
    }


def _pixels(image: np.ndarray) -> pd.DataFrame:
    row, column = np.indices(image.shape).reshape(2, -1)
    return pd.DataFrame({"row": row, "column": column, "rate": image.ravel()})


def _perturb(explored: Explored, probe: Perturbation, seed: int) -> Tables:
    """Decoding from one area with noisy inputs, and the network's own error with inputs removed."""
    network, arena, rng = explored.network, explored.arena, stream(seed, "perturbation")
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
