"""The dynamics study's measurements, on signals whose answers are known."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.optimize import brentq

from gatedloops.errors import InputError
from gatedloops.files import file_digest
from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Workspace
from gatedloops.studies.dynamics import evaluate

RUN = Workspace(0, Path(), {}, {})
BISTABLE = {"w": [[2.0, 0], [0, 0]]}


@pytest.fixture
def contexts(monkeypatch):
    def plant(*values):
        planted = torch.tensor(values, dtype=torch.float64)[:, None]
        monkeypatch.setattr(evaluate, "_contexts", lambda seed, pairs: planted)

    return plant


@pytest.mark.parametrize(
    ("coupling", "firsts", "percent"),
    [
        # dx/dt = 2 tanh x + h - x has three fixed points for |h| < 0.533, and otherwise one.
        ("additive", [0, 0.5, 0.5, 0.56, 0.6, -3, -0.5, 0.2], 25),
        # dx/dt = 2 h² tanh x - x has three for |h| > 0.707.
        ("multiplicative", [0.68, 0.73, 0, 1, 1, -1, -1.2, 0.3], 75),
    ],
)
def test_a_pair_changes_where_it_straddles_the_bifurcation(contexts, coupling, firsts, percent):
    contexts(*([h, 0] for h in firsts))
    found = evaluate.changes(RUN, coupling, "tanh", BISTABLE, 4)["changes"]
    assert found.changed_percent.item() == percent


def test_portraits_have_the_analytic_flow_and_fixed_points(contexts):
    contexts([1, 0], [0.5, 0])
    table = evaluate.portraits(RUN, "multiplicative", "tanh", BISTABLE)["portraits"]
    field, fixed = table.dropna(subset="dx1"), table.dropna(subset="kind")
    gain = field.context.map({"A": 2, "B": 0.5})
    np.testing.assert_allclose(field.dx1, gain * np.tanh(field.x1) - field.x1, atol=1e-12)
    np.testing.assert_allclose(field.dx2, -field.x2)
    fixed, root = fixed.sort_values(["context", "x1"]), brentq(lambda x: 2 * np.tanh(x) - x, 1, 3)
    assert fixed.x1.tolist() == pytest.approx([-root, 0, root, 0], abs=1e-8)
    assert fixed.kind.tolist() == ["stable node", "saddle", "stable node", "stable node"]


def spikes(cell, rule, delay_s, times, trials=3):
    return [(cell, k, rule, delay_s, time) for k in range(trials) for time in times]


def measured(rows, folder):
    """As the claims and figures read the tables."""
    path = folder / "spikes.csv"
    pd.DataFrame(rows, columns=["cell", "trial", "rule", "delay_s", "time_s"]).to_csv(path)
    tables = evaluate.recorded(RUN, path, file_digest(path)).values()
    return (read_table(io.StringIO(table.to_csv(index=False))) for table in tables)


def test_peaks_are_counted_within_the_longest_delay_under_the_strongest_rule(tmp_path):
    peaks, _ = measured(
        spikes("a", "strong", 0.9, [0.4] * 3)
        + spikes("a", "weak", 0.9, [0.1, 0.8], trials=9)
        + spikes("a", "strong", 1.5, [0.7] * 9)
        + spikes("a", "strong", 2.1, [0.3, 1, 1.7])
        + spikes("outside", "strong", 0.9, [-0.25, 1.15])
        + spikes("silent", "strong", 0.9, [np.nan])
        + spikes("once", "strong", 0.9, [0.4], trials=1),
        tmp_path,
    )
    expected = [
        ["a", "long", 3],
        ["a", "short", 1],
        ["outside", "short", 0],
        ["silent", "short", 0],
    ]
    assert sorted(peaks.to_numpy().tolist()) == expected


def test_the_most_active_cells_are_shown_with_their_spikes_and_a_z_scored_histogram(tmp_path):
    rows = [row for n in range(1, 6) for row in spikes(f"c{n}", "r", 0.9, [0.41] * n + [1.5])]
    _, cells = measured(rows, tmp_path)
    assert cells.groupby("rank").cell.first().tolist() == ["c5", "c4", "c3", "c2"]
    raster, curve = (cells[cells["rank"] == 0].dropna(subset=name) for name in ("row", "z"))
    assert raster[["row", "time_s"]].to_numpy().tolist() == sorted(
        [[k, 0.41] for k in range(3)] * 5
    )
    gaussian = np.exp(-(((curve.time_s - 0.41) / 0.1) ** 2) / 2)
    np.testing.assert_allclose(
        curve.z, (gaussian - gaussian.mean()) / gaussian.std(ddof=0), atol=2e-3
    )


@pytest.mark.parametrize("labels", [["1.1", "1.10"], ["7", "07"], ["1e1", "10"], ["True", "true"]])
def test_cells_whose_labels_are_equal_as_values_stay_apart(labels, tmp_path):
    peaks, _ = measured([row for c in labels for row in spikes(c, "r", 0.9, [0.4])], tmp_path)
    assert sorted(peaks.cell.str.lstrip("#")) == sorted(labels)


def test_jitter_in_the_delays_changes_no_count(tmp_path):
    rng = np.random.default_rng(0)
    rows = [
        ("a", k, "r", delay + jitter, time)
        for k, jitter in enumerate(rng.uniform(-0.05, 0.05, 20))
        for delay, times in {0.9: [0.4], 2.1: [0.4, 1.6]}.items()
        for time in times
    ]
    peaks, _ = measured(rows, tmp_path)
    assert peaks.set_index("delay").peaks.to_dict() == {"short": 1, "long": 2}


def test_a_table_that_changed_after_planning_is_refused(tmp_path):
    (path := tmp_path / "spikes.csv").touch()
    with pytest.raises(InputError, match="changed after"):
        evaluate.recorded(RUN, path, "0" * 16)
