"""Sequences in CA1, while running and with the senses switched off."""

import copy
from collections.abc import Iterator

import numpy as np
import pandas as pd
import torch

from gatedloops.analysis import maps
from gatedloops.analysis.replay import onsets, sequence_scores
from gatedloops.models.architecture import STEP_MS
from gatedloops.models.hippocampus.network import Hippocampus
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables
from gatedloops.studies.navigation.condition import NavigationCondition
from gatedloops.studies.navigation.probes import Replay, Survey
from gatedloops.studies.navigation.recording import Explored, respond
from gatedloops.studies.navigation.train import build, walk

_EXAMPLES, _EXAMPLE_CELLS = 3, 9
_SPEED_BIN = 0.02


def path_table(positions: np.ndarray) -> pd.DataFrame:
    """From positions shaped (step, path, 2)."""
    step, path = np.indices(positions.shape[:2]).reshape(2, -1)
    return pd.DataFrame(
        {"path": path, "step": step, "x": positions[..., 0].ravel(), "y": positions[..., 1].ravel()}
    )


class _Cells:
    """CA1's fields, from runs that are apart from every event. A cell is active in an event if it
    passes half of its field's peak."""

    def __init__(self, explored: Explored) -> None:
        fields = explored.maps("ca1")
        self.centres = maps.field_centres(fields, explored.arena.task.radius_m)
        self.peaks = np.where((peaks := np.nanmax(fields, (1, 2))) > 0, peaks, np.inf)

    def active(self, rates: np.ndarray) -> np.ndarray:
        return rates.max(0) > self.peaks / 2

    def scores(self, rates: np.ndarray, rng: np.random.Generator) -> dict[str, float]:
        active = self.active(rates)
        score, shuffled = sequence_scores(rates.swapaxes(0, 1), active, self.centres, rng).T
        return {
            "score": score.mean(),
            "shuffled_score": shuffled.mean(),
            "sequence_percent": 100 * np.mean(score > np.quantile(shuffled, 0.95)),
            "active_percent": 100 * active.mean(),
        }

    def heat(self, rates: np.ndarray, path: np.ndarray, most: int | None = None) -> pd.DataFrame:
        """One event's active cells, in the order of their fields along its path."""
        cells = np.flatnonzero(self.active(rates))
        cells = cells[np.linalg.norm(self.centres[cells] - path.mean(0), axis=1).argsort()[:most]]
        cells = cells[(self.centres[cells] @ (path[-1] - path[0])).argsort()]
        step, rank = np.indices((len(rates), len(cells))).reshape(2, -1)
        x, y = self.centres[cells[rank]].T
        shown = (rates[:, cells] / rates[:, cells].max(0)).ravel()
        return pd.DataFrame({"step": step, "cell": rank, "rate": shown, "x": x, "y": y})


def _networks(
    trained: Hippocampus, condition: NavigationCondition, seed: int
) -> Iterator[tuple[str, Hippocampus]]:
    """The shuffled network has EC's and CA3's recurrent weights permuted."""
    yield "trained", trained
    shuffled = copy.deepcopy(trained)
    for name in ("w_ec", "w_ca3"):
        weights = shuffled.w[name].detach().numpy()
        weights.flat = stream(seed, f"shuffled {name}").permutation(weights.ravel())
    yield "shuffled", shuffled
    yield "untrained", build(condition, seed)


def examine(
    trained: Hippocampus, condition: NavigationCondition, survey: Survey, probe: Replay, seed: int
) -> Tables:
    """Examples are the first events, at the longest time constant."""
    rows, speeds, tables = [], [], {}
    for name, network in _networks(trained, condition, seed):
        explored, rng = Explored(network, condition.task, survey, seed), stream(seed, "replay")
        cells, decoders = (
            _Cells(explored),
            {area: explored.decoder(area) for area in ("ca1", "ca3")},
        )
        running = walk(explored.arena, network, probe.starts, rng)
        awake = respond(network, *running[:3])["ca1"]
        rows.append({"network": name, "state": "running", **cells.scores(awake, rng)})
        starts = np.tile(running.positions[0], (probe.repeats, 1))
        shape = (probe.steps, len(starts))
        noise = probe.noise * rng.standard_normal((*shape, condition.areas.units), np.float32)
        given = (
            torch.zeros(*shape, 4),
            *map(torch.from_numpy, (explored.arena.place_code(starts), noise)),
        )
        for tau in probe.taus_ms:
            rates = respond(network, *given, tau_ms=tau)
            paths = {area: decoder(rates[area]) for area, decoder in decoders.items()}
            speed = np.linalg.norm(np.diff(paths["ca1"], axis=0), axis=2).mean(0) * 1000 / STEP_MS
            ca1, ca3 = (onsets(rates[area].swapaxes(0, 1)) for area in paths)
            row = {
                "network": name,
                "state": "rest",
                "tau_ms": tau,
                **cells.scores(rates["ca1"], rng),
            }
            row |= {"speed": speed.mean(), "ca3_lead": (ca1 - ca3).mean()}
            row["remote_percent"] = 100 * np.mean(
                np.linalg.norm(paths["ca1"][0] - starts, axis=1) > probe.remote_m
            )
            row["disagreement_cm"] = (
                100 * np.linalg.norm(paths["ca1"] - paths["ca3"], axis=2).mean()
            )
            rows.append(row)
            if name == "trained":
                counts = pd.Series(
                    (speed // _SPEED_BIN + 0.5) * _SPEED_BIN, name="speed"
                ).value_counts()
                speeds.append(counts.reset_index().assign(tau_ms=tau))
        if name == "trained":
            tables["events"] = _examples(cells, rates, paths, starts)
            first = cells.heat(awake[:, 0], running.positions[1:, 0], _EXAMPLE_CELLS)
            tables["run"] = pd.concat(
                [
                    path_table(running.positions[1:, :1]).assign(part="path"),
                    first.assign(part="cells"),
                ]
            )
    return {"sequences": pd.DataFrame(rows), "speeds": pd.concat(speeds), **tables}


def _examples(
    cells: _Cells, rates: dict[str, np.ndarray], paths: dict[str, np.ndarray], starts: np.ndarray
) -> pd.DataFrame:
    parts = [path_table(starts[None, :_EXAMPLES]).assign(part="start")]
    for area, decoded in paths.items():
        population = rates[area][:, :_EXAMPLES].mean(2)
        relative = population / np.maximum(population.max(0), 1e-30)
        parts.append(path_table(decoded[:, :_EXAMPLES]).assign(part=area, rate=relative.ravel()))
    for k in range(_EXAMPLES):
        parts.append(
            cells.heat(rates["ca1"][:, k], paths["ca1"][:, k]).assign(part="cells", path=k)
        )
    return pd.concat(parts)
