"""Sequences in CA1, while running and with the senses switched off."""

import copy
from collections.abc import Iterator

import numpy as np
import pandas as pd
import torch

from gatedloops.analysis.replay import field_slopes, sequence_scores
from gatedloops.models.architecture import STEP_MS
from gatedloops.models.hippocampus.network import Hippocampus
from gatedloops.models.noise import Noise
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables
from gatedloops.studies.navigation.condition import NavigationCondition
from gatedloops.studies.navigation.probes import Replay, Survey
from gatedloops.studies.navigation.recording import Explored, explore, respond
from gatedloops.studies.navigation.train import build, walk

_EXAMPLES, _EXAMPLE_CELLS = 3, 9
_SPEED_BIN = 0.02


def path_table(positions: np.ndarray) -> pd.DataFrame:
    """From positions shaped (step, path, 2)."""
    step, path = np.indices(positions.shape[:2]).reshape(2, -1)
    return pd.DataFrame(
        {"path": path, "step": step, "x": positions[..., 0].ravel(), "y": positions[..., 1].ravel()}
    )


def speeds_of(paths: np.ndarray) -> np.ndarray:
    """Each one's length over its duration, in m/s."""
    return np.linalg.norm(np.diff(paths, axis=0), axis=2).mean(0) * 1000 / STEP_MS


class Cells:
    """CA1's fields, from runs that are apart from every event. A cell is active in an event if it
    passes half of its field's peak. Events are shaped (step, event, unit)."""

    def __init__(self, explored: Explored) -> None:
        self.explored, self.decoder = explored, explored.decoder("ca1")
        self.peaks = np.where((p := np.nanmax(explored.maps("ca1"), (1, 2))) > 0, p, np.inf)

    def active(self, rates: np.ndarray) -> np.ndarray:
        return rates.max(0) > self.peaks / 2

    def slopes(self, places: np.ndarray) -> np.ndarray:
        known, width = self.explored, self.explored.arena.task.field_sd_m / 2
        return field_slopes(known.rates["ca1"], known.positions, places, width)

    def describe(self, rates: np.ndarray, rng: np.random.Generator) -> dict[str, float]:
        active, paths = self.active(rates), self.decoder(rates)
        slopes = self.slopes(paths.mean(0))
        score, shuffled = sequence_scores(rates.swapaxes(0, 1), active, slopes, rng).T
        return {
            "score": score.mean(),
            "shuffled_score": shuffled.mean(),
            "sequence_percent": 100 * np.mean(score > np.quantile(shuffled, 0.95)),
            "active_percent": 100 * active.mean(),
            "speed": speeds_of(paths).mean(),
            "displacement_cm": 100 * np.linalg.norm(paths[-1] - paths[0], axis=1).mean(),
        }

    def heat(self, rates: np.ndarray, path: np.ndarray, most: int | None = None) -> pd.DataFrame:
        """One event's active cells, from those whose fields fall most along its path to those that
        rise most. The `most` steepest are kept."""
        cells = np.flatnonzero(self.active(rates))
        along = self.slopes(path.mean(0)[None])[0] @ (path[-1] - path[0]) / self.peaks
        cells = cells[np.argsort(-abs(along[cells]))[:most]]
        cells = cells[along[cells].argsort()]
        step, rank = np.indices((len(rates), len(cells))).reshape(2, -1)
        shown = (rates[:, cells] / rates[:, cells].max(0)).ravel()
        return pd.DataFrame({"step": step, "cell": rank, "rate": shown})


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


def _decoded(rates: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Those of the areas that are decoded, so that the others' memory is freed."""
    return {area: rates[area] for area in ("ca1", "ca3")}


def examine(
    trained: Hippocampus, condition: NavigationCondition, survey: Survey, probe: Replay, seed: int
) -> Tables:
    """Examples are the trained network's first events, at the longest time constant."""
    rows, speeds, tables = [], [], {}
    for name, network in _networks(trained, condition, seed):
        explored, rng = explore(network, condition.task, survey, seed), stream(seed, "replay")
        explored = explored._replace(rates=_decoded(explored.rates))
        cells, from_ca3 = Cells(explored), explored.decoder("ca3")
        running = walk(explored.arena, network, probe.starts, rng)
        awake = respond(network, *running[:3])["ca1"]
        rows.append({"network": name, "state": "running", **cells.describe(awake, rng)})
        starts = np.tile(running.positions[0], (probe.repeats, 1))
        shape, code = (probe.steps, len(starts)), explored.arena.place_code(starts)
        noise = probe.noise * Noise(rng).draw(*shape, condition.areas.units)
        for tau in probe.taus_ms:
            given = (torch.zeros(*shape, 4), torch.from_numpy(code), noise)
            rates = _decoded(respond(network, *given, tau_ms=tau))
            paths = {"ca1": cells.decoder(rates["ca1"]), "ca3": from_ca3(rates["ca3"])}
            remote = np.linalg.norm(paths["ca1"][0] - starts, axis=1) > probe.remote_m
            apart = np.linalg.norm(paths["ca1"] - paths["ca3"], axis=2)
            rows.append(
                {"network": name, "state": "rest", "tau_ms": tau}
                | cells.describe(rates["ca1"], rng)
                | {"remote_percent": 100 * remote.mean(), "disagreement_cm": 100 * apart.mean()}
            )
            if name == "trained":
                binned = (speeds_of(paths["ca1"]) // _SPEED_BIN + 0.5) * _SPEED_BIN
                counts = pd.Series(binned, name="speed").value_counts()
                speeds.append(counts.reset_index().assign(tau_ms=tau))
        if name == "trained":
            tables["events"] = _examples(cells, rates, paths, starts)
            first = cells.heat(awake[:, 0], running.positions[1:, 0], _EXAMPLE_CELLS)
            track = path_table(running.positions[1:, :1])
            tables["run"] = pd.concat([track.assign(part="path"), first.assign(part="cells")])
        del explored, cells, rates, given, noise  # before the next are made
    return {"sequences": pd.DataFrame(rows), "speeds": pd.concat(speeds), **tables}


def _examples(
    cells: Cells, rates: dict[str, np.ndarray], paths: dict[str, np.ndarray], starts: np.ndarray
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
