"""Two-unit phase portraits under a constant feedback, and the histograms of recorded cells."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from gatedloops.analysis.histograms import histogram, in_window
from gatedloops.analysis.portraits import Flow, fixed_points
from gatedloops.files import require_unchanged
from gatedloops.models import couplings
from gatedloops.models.architecture import Activation
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.dynamics.columns import TrialColumns
from gatedloops.studies.dynamics.recordings import read_spikes

Matrices = dict[str, list[list[float]]]

_EXTENT, _CELLS_SHOWN = 4.0, 4


def changes(
    run: Workspace, coupling: str, activation: Activation, matrices: Matrices, pairs: int
) -> Tables:
    """How often two random contexts give different kinds or numbers of fixed points."""
    contexts = _contexts(run.seed, pairs)
    changed = [_changed(coupling, activation, matrix, contexts) for matrix in matrices.values()]
    return {"changes": pd.DataFrame({"changed_percent": [100 * np.mean(changed)]})}


def planted(run: Workspace, coupling: str) -> Tables:
    """Whether pairs of contexts are seen to differ just when they straddle a known bifurcation.

    With W₁₁ = 2 alone and tanh units, it lies at h₁ = 0.533 if h is added and 0.707 if it gates.
    """
    firsts = torch.tensor([0.1, 0.4, 0.9, 1.5, 0.4, 0.9, 1.5, 0.1], dtype=torch.float64)
    contexts = torch.stack([firsts, torch.zeros_like(firsts)], 1)[:, None]
    changed = np.array(_changed(coupling, "tanh", [[2, 0], [0, 0]], contexts))
    straddles = np.array([False, False, True, True])
    return {"planted": pd.DataFrame({"straddles": straddles, "right": changed == straddles})}


def _changed(
    coupling: str, activation: str, matrix: list[list[float]], contexts: Tensor
) -> list[bool]:
    points = _fixed_points(_flow(coupling, activation, matrix, contexts), len(contexts))
    kinds = [Counter(kind for _, _, kind in portrait) for portrait in points]
    return [a != b for a, b in zip(kinds[::2], kinds[1::2], strict=True)]


def portraits(run: Workspace, coupling: str, activation: Activation, matrices: Matrices) -> Tables:
    """The flow and the fixed points for the seed's first two contexts."""
    contexts, grid, parts = _contexts(run.seed, 1), _grid(13), []
    for name, matrix in matrices.items():
        flow = _flow(coupling, activation, matrix, contexts)
        for context, velocity, points in zip(
            "AB", flow(grid.expand(2, -1, -1)), _fixed_points(flow, 2), strict=True
        ):
            field = pd.DataFrame(
                torch.hstack([grid, velocity]).numpy(), columns=["x1", "x2", "dx1", "dx2"]
            )
            fixed = pd.DataFrame(points, columns=["x1", "x2", "kind"])
            parts.append(pd.concat([field, fixed]).assign(matrix=name, context=context))
    return {"portraits": pd.concat(parts)}


def recorded(
    run: Workspace, path: Path | None, digest: str, columns: TrialColumns | None = None
) -> Tables:
    """Each cell's peaks under the rule that drives it most, and the most active cells in full."""
    peaks, shown = [], []
    if path:
        require_unchanged(path, digest)
        for delay, spikes in read_spikes(path, columns).groupby("delay"):
            cells = (
                spikes.groupby("cell").time_s.count().sort_values(ascending=False, kind="stable")
            )
            by_cell = spikes.groupby("cell")
            for rank, cell in enumerate(cells.index):
                count, rows = _cell(by_cell.get_group(cell))
                if count is not None:
                    peaks.append({"cell": cell, "delay": delay, "peaks": count})
                if rank < _CELLS_SHOWN:
                    shown.append(rows.assign(cell=cell, delay=delay, rank=rank))
    order = ["cell", "delay", "rank", "delay_s", "rule", "row", "time_s", "z"]
    return {
        "peaks": pd.DataFrame(peaks, columns=["cell", "delay", "peaks"]),
        "cells": pd.concat(shown)[order] if shown else pd.DataFrame(columns=order),
    }


def _cell(spikes: pd.DataFrame) -> tuple[int | None, pd.DataFrame]:
    """At its longest delay. Rows with a `row` are spikes, and rows with a `z` the histogram.

    One trial cannot show a peak, so without a rule that has more there is no count.
    """
    delay_s = spikes.delay_s.max()
    spikes, parts, counts = spikes[spikes.delay_s == delay_s], [], []
    for rule, rows in spikes.groupby("rule"):
        trials = [times.dropna().to_numpy() for _, times in rows.groupby("trial").time_s]
        time_s, z, peaks = histogram(trials, delay_s)
        if len(trials) > 1:
            counts.append((sum(map(len, trials)) / len(trials), peaks))
        parts.append(pd.DataFrame({"rule": rule, "time_s": time_s, "z": z}))
    raster = spikes.assign(row=spikes.groupby(["rule", "trial"]).ngroup())
    raster = raster[in_window(raster.time_s.to_numpy(), delay_s)].sort_values(["row", "time_s"])
    table = pd.concat([raster[["rule", "row", "time_s"]], *parts]).assign(delay_s=delay_s)
    return max(counts)[1] if counts else None, table


def _contexts(seed: int, pairs: int) -> Tensor:
    return torch.from_numpy(stream(seed, "contexts").standard_normal((2 * pairs, 1, 2)))


def _flow(coupling: str, activation: str, matrix: list[list[float]], contexts: Tensor) -> Flow:
    weight = torch.tensor(matrix, dtype=torch.float64)
    return lambda x: (
        couplings.BY_NAME[coupling](couplings.ACTIVATIONS[activation](x), contexts, weight) - x
    )


def _grid(points: int) -> Tensor:
    axis = torch.linspace(-_EXTENT, _EXTENT, points, dtype=torch.float64)
    return torch.cartesian_prod(axis, axis)


def _fixed_points(flow: Flow, flows: int) -> list[list[tuple[float, float, str]]]:
    """Starts crowd near 0, where the activation bends."""
    return fixed_points(flow, (_grid(9) * _grid(9).abs() / _EXTENT).expand(flows, -1, -1))
