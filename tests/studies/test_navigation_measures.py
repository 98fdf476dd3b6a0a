"""The navigation study's measurements, on a circuit whose cells are planted."""

import numpy as np
import pandas as pd
import pytest
import torch

from gatedloops.models.hippocampus.network import Rates
from gatedloops.pipeline import config
from gatedloops.store.workspace import Workspace
from gatedloops.studies.navigation import evaluate, offline, recording, summaries, train
from gatedloops.studies.navigation import planted as ideal
from gatedloops.studies.navigation.probes import Perturbation, Replay, Survey
from gatedloops.tasks.arena import Arena

CONDITION = config.study("navigation", "laptop", {}).condition(
    "multiplicative", {"task": {"places": 64, "radius_m": 0.5, "start_share": 1}}
)
RNG = np.random.default_rng(0)
CENTRES = RNG.permutation(np.mgrid[-0.5:0.5:16j, -0.5:0.5:16j].reshape(2, -1).T)
SURVEY = Survey(paths=200, bins=16)


def place_cells(positions, centres=CENTRES):
    return ideal.place_cells(positions, centres, 0.08)


def sweep(steps, paths, step_m):
    """Straight paths along x, which are centred on the arena."""
    x = step_m * (np.arange(steps) - steps / 2)
    return np.stack(np.broadcast_arrays(x[:, None], np.linspace(-0.1, 0.1, paths)), -1)


@pytest.fixture
def planted(monkeypatch):
    """Has the circuit's areas answer with `cells(positions)`. At rest, positions are None."""

    def plant(cells):
        walks = []

        def walk(arena, network, count, rng):
            positions = np.stack([arena.scatter(count, rng) for _ in range(21)])
            walks.append(train.Walk(torch.ones(20, count, 4), None, None, positions))
            return walks[-1]

        def respond(network, inputs, *_, tau_ms=None):
            return cells(None if tau_ms else walks[-1].positions[1:], network, inputs)

        for module in (recording, evaluate, offline):
            monkeypatch.setattr(module, "walk", walk)
            monkeypatch.setattr(module, "respond", respond)

    return plant


def test_planted_grids_fields_remapping_and_fragility_are_each_found_in_their_area(
    planted, monkeypatch
):
    def cells(positions, shape, inputs):
        near = CENTRES[np.linalg.norm(CENTRES, axis=1) < 0.5][::3]
        moved = near if shape.name == "circle" else -near[:, ::-1] * [1, -1]
        noise = np.random.default_rng(1).uniform(size=(*positions.shape[:2], 12))
        slip = [0 if (inputs == 1).all() else 0.3, 0]
        ca1, ca3 = place_cells(positions + slip, moved), place_cells(positions, near)
        return {"ec": ideal.grid_cells(positions, 0.35), "dg": noise, "ca3": ca3, "ca1": ca1}

    def load(shape):
        network = torch.nn.Identity()
        network.name = shape
        return network, CONDITION

    planted(cells)
    monkeypatch.setattr(evaluate, "load", load)
    monkeypatch.setattr(evaluate, "build", lambda *_: load("circle")[0])
    monkeypatch.setattr(evaluate, "tracking_error_cm", lambda _, __, w: w.inputs[0, 0].tolist())
    run = Workspace(0, None, {"circle": "circle", "square": "square"}, {})
    tables = evaluate.awake(run, SURVEY, Perturbation(paths=20, sd=1))
    tables |= evaluate.remap(run, SURVEY)

    tuning = (
        tables["tuning"]
        .query("network == 'trained'")
        .set_index(["kind", "measure", "area"])
        .sort_index()
    )
    grids, bits = tuning.percent["observed", "grid"], tuning.score["observed", "information"]
    assert grids.ec == 100
    assert grids.ca3 < 20
    assert bits.ca3 > 3 > 0.1 > bits.dg
    assert tuning.score["shuffled", "information", "ca3"] < 1
    alike = tables["remapping"].set_index(["area", "arena"]).correlation
    assert alike["ca1", "square"] < 0.1 < 0.9 < min(alike["ca1", "circle"], alike["ca3", "square"])
    change = summaries.stability(tables["errors"].assign(seed=0)).set_index("area").change_cm
    assert change.ca3 == 0
    assert change.ca1 > 15
    assert tables["removals"].set_index("removed").error_cm.to_dict() == {
        "nothing": [1, 1, 1, 1],
        "velocity": [0, 0, 1, 1],
        "view": [1, 1, 0, 0],
    }


def test_a_planted_replay_has_its_speed_and_order(planted, monkeypatch):
    def cells(positions, network, inputs):
        if positions is not None:
            return dict.fromkeys(["ca1", "ca3"], place_cells(positions))
        rates = place_cells(sweep(20, 20, 0.006))
        if network == "untrained":
            rates = rates[..., np.random.default_rng(1).permutation(len(CENTRES))]
        return {"ca1": rates, "ca3": rates}

    planted(cells)
    monkeypatch.setattr(offline, "_networks", lambda *_: [(n, n) for n in ("trained", "untrained")])
    probe = Replay(starts=20, repeats=1, steps=20, taus_ms=[25], noise=1, remote_m=2)
    tables = offline.examine(None, CONDITION, SURVEY, probe, 0)
    trained, untrained = tables["sequences"].query("state == 'rest'").itertuples()
    assert trained.score > 0.9 > 0.3 > max(abs(trained.shuffled_score), abs(untrained.score))
    assert trained.sequence_percent >= 90
    assert trained.speed == pytest.approx(0.006 / 0.02, rel=0.15)
    assert trained.remote_percent == 0
    assert trained.disagreement_cm == pytest.approx(0, abs=1e-3)
    assert tables["speeds"]["count"].sum() == 20


def test_a_path_on_which_one_area_explodes_is_silent_in_all():
    rates = Rates(*torch.ones(4, 5, 3, 2))
    rates.dg[4, 1, 0], rates.ca3[0, 2, 1] = 1e9, torch.nan
    given = (torch.ones(5, 3, 4), torch.ones(3, 1), torch.ones(5, 3, 2))
    for area in recording.respond(lambda *_, **__: rates, *given).values():
        assert area.sum((0, 2)).tolist() == [10, 0, 0]


def test_paths_give_the_same_rates_in_parts_as_together(monkeypatch):
    network = train.build(CONDITION, 0)
    given = train.walk(Arena(CONDITION.task), network, 7, np.random.default_rng(0))[:3]
    monkeypatch.setattr(recording, "_PATHS_AT_ONCE", 3)
    for found, whole in zip(
        recording.respond(network, *given).values(), network(*given), strict=True
    ):
        np.testing.assert_allclose(found, whole.detach(), atol=1e-5)


def test_an_error_is_the_mean_distance_after_the_start():
    positions = sweep(5, 2, 0.1)
    assert train.error_cm(positions[1:] + np.array([0.03, 0.04]), positions) == pytest.approx(5)
    assert train.error_cm(positions[:1], positions) == pytest.approx(25)
    table = offline.path_table(positions).set_index(["path", "step"])
    pd.testing.assert_series_equal(
        table.x[1], pd.Series(positions[:, 1, 0]), check_names=False, check_index=False
    )
