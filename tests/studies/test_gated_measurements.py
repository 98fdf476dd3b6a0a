"""The measurements of the studies of the gated circuit, on networks and signals made by hand."""

import math

import numpy as np
import pandas as pd
import pytest
import torch

from gatedloops import api
from gatedloops.analysis.decoding import cross_decode
from gatedloops.pipeline import config
from gatedloops.randomness import stream
from gatedloops.store.workspace import Workspace
from gatedloops.studies.cognitive import evaluate as cognitive
from gatedloops.studies.integration import evaluate as integration
from gatedloops.studies.integration.train import Integration, time_to_hold
from gatedloops.studies.pfc_md import summaries as pfc_md
from gatedloops.studies.pulvinar import evaluate as pulvinar
from gatedloops.studies.pulvinar import measures, planes, recording
from gatedloops.studies.pulvinar.probes import Decoding
from gatedloops.studies.reinforcement.evaluate import drive
from gatedloops.tasks.integration import draw_sequences
from gatedloops.tasks.selection import Selection
from gatedloops.training.loop import fit
from gatedloops.training.trial_kernel import Drill
from tests.planned import chosen, made, tables_of

DELAYED = config.study("cognitive", "paper").tasks["dm_fixed"]
SELECTION = config.study("pulvinar", "paper").task


@pytest.fixture
def planted(tmp_path):
    """A run whose parent is a linear network: x ← W x + W_in u + b."""

    def plant(w, w_in, w_out, bias=0):
        linear = {"activation": "linear", "gate": "linear", "alpha": 1, "noise_sd": 0}
        design = api.Architecture(units=len(w), feedback_units=1, **linear)
        network = api.GatedCircuit(len(w_in[0]), len(w_out), "vanilla", design, seed=0)
        for name, values in {"w": w, "w_in": w_in, "w_out": w_out, "bias": bias}.items():
            getattr(network, name).data[:] = torch.tensor(values)
        api.save_gated(network, tmp_path / "final.safetensors")
        return Workspace(0, tmp_path, {"network": tmp_path, "agent": tmp_path}, {})

    return plant


@pytest.mark.parametrize("kept", [1, 0.9])
def test_a_memory_that_only_leaks_keeps_its_direction_and_its_class(planted, kept):
    run = planted([[kept]], [[0, 1, -1]], [[0], [1], [-1]])
    quiet = DELAYED.model_copy(update={"noise_sd": 0, "strengths": [0.5]})
    rows = cognitive.delays(run, quiet, [300, 500], 64)["measures"]
    assert rows.drift.tolist() == pytest.approx([0, 0], abs=1e-5)
    assert rows.separation.tolist() == pytest.approx([1, 1])
    assert (rows.forced_accuracy == 100).all()
    assert not rows.accuracy.any(), "it never fixates"
    assert not rows[["oscillation", "repeating_percent", "oscillates", "cycling"]].any(axis=None)


def test_a_rotating_memory_oscillates_and_its_units_peak_again_and_again(planted):
    cos, sin = math.cos(math.pi / 5), math.sin(math.pi / 5)
    run = planted([[cos, -sin], [sin, cos]], [[0, 1, -1], [0, 0, 0]], [[0, 0]] * 3)
    row = cognitive.delays(run, DELAYED, [2000], 8)["measures"].iloc[0]
    assert row.oscillation == pytest.approx(0.95, abs=0.01)
    assert (row.repeating_percent, row.final_speed) == pytest.approx((100, 1), abs=0.02)
    assert row.turns == pytest.approx(9.8, abs=0.01)
    assert row.drift == pytest.approx(2, abs=0.01), "85 steps past the trained delay: 8.5 turns"
    assert row[["oscillates", "cycling", "repeats"]].all()


def test_a_damped_oscillation_is_no_limit_cycle(planted):
    cos, sin = 0.93 * math.cos(math.pi / 5), 0.93 * math.sin(math.pi / 5)
    run = planted([[cos, -sin], [sin, cos]], [[0, 1, -1], [0, 0, 0]], [[0, 0]] * 3)
    row = cognitive.delays(run, DELAYED, [1800], 8)["measures"].iloc[0]
    assert (row.oscillates, row.cycling) == (True, False)


@pytest.mark.parametrize(
    ("passed", "epochs", "converged"),
    [("1011100", 3, True), ("1101011", 6, False), ("1101100", 7, False)],
)
def test_an_integrator_converges_only_once_its_accuracy_holds(passed, epochs, converged):
    found = time_to_hold([mark == "1" for mark in passed], 3)
    assert found == {"epochs": epochs, "converged": converged}


@pytest.mark.parametrize("loss", ["squared_error", "cross_entropy"])
def test_the_centred_readout_learns_alike_in_the_kernels_and_in_torch(loss):
    changes = {"loss": loss, "training_sequences": 42, "optimiser": {"epochs": 1}}
    (run, *_) = config.study("integration", "paper").training("primary", changes, "cpu")
    protocol, cpu = run.settings["protocol"], torch.device("cpu")
    fused, plain = (Integration(protocol, "multiplicative", 0, cpu) for _ in range(2))
    plain.network.fused = False
    assert fused.direct
    assert plain.direct is None
    for problem in (fused, plain):
        fit(problem, protocol.optimiser)
    torch.testing.assert_close(*(p.model.state_dict() for p in (fused, plain)), rtol=0, atol=2e-5)


def test_the_course_of_training_is_read_from_the_one_training_run(tmp_path, monkeypatch):
    def planned(updates):
        changes = {"criterion": {"max_updates": updates}, "probes": {"snapshot_updates": 2}}
        return tables_of("cognitive", benchmarks="dm_fixed", first_seed=0, **changes)

    tables, steps, descend = planned(5), [], Drill.descend
    (watching,), (short, _) = (
        chosen(table, coupling="multiplicative")
        for table in (tables["course"], planned(4)["tasks"])
    )
    trained = chosen(tables["tasks"], coupling="multiplicative")[0]
    assert watching.parents["network"].settings == trained.settings
    monkeypatch.setattr(
        Drill, "descend", lambda *given: steps.extend(found := descend(*given)) or found
    )
    (seen,) = made([watching], tmp_path)
    assert (seen["curve"].updates.tolist(), len(steps)) == ([0, 2, 4, 5], 5)
    made([short], tmp_path)
    fourth = api.load_gated(tmp_path / "network/0/after_4.safetensors")
    assert torch.equal(fourth.w, api.load_gated(tmp_path / "0/final.safetensors").w)


def test_a_perfect_integrator_is_the_ideal_observer_until_noise_fills_the_pause(planted):
    task = config.study("integration", "paper").task.model_copy(update={"go": 0})
    rows = integration.delays(planted([[1]], [[1]], [[-1], [1]]), task, [0, 200], 400)["delays"]
    _, labels, ideal = draw_sequences(task, 400, stream(0, "pause"))
    plain, noisy, *silent = rows.accuracy
    assert [plain, *silent] == pytest.approx([100 * np.mean(labels == ideal)] * 3)
    assert noisy < plain - 8


def test_a_leaky_integrators_exponent_and_drive_are_those_of_its_equation(planted):
    task = config.study("integration", "paper").task
    row = integration.internals(planted([[0.5]], [[1]], [[-1], [1]]), task, 200, 50)["measures"]
    assert [row.exponent.item(), row.qr_exponent.item()] == pytest.approx([math.log(0.5)] * 2)
    assert row.drive_variance.item() == pytest.approx(0.25 * (50 / 750) / 0.75, rel=0.06)


def test_the_initial_variance_is_that_of_a_sum_of_independent_weights(tmp_path):
    design = api.Architecture(units=40, feedback_units=1, activation="sigmoid", initial_weights=0.1)
    table = integration.initial_variance(Workspace(0, tmp_path, {}, {}), design, "vanilla", 40)
    assert table["variance"].drive_variance.item() == pytest.approx(40 * 0.01 / 4, rel=0.1)


def test_an_agent_that_pushes_with_its_velocity_always_arrives(planted):
    run = planted([[0, 0], [0, 0]], [[1, 0], [0, 1]], [[0, -1e6], [0, 0], [0, 1e6], [0.03, 0]])
    environment = config.study("reinforcement", "paper").agent("mountain_car").environment
    tables = drive(run, environment, 5)
    assert tables["test"].successes.item() == 5
    grid, path = (tables["map"].dropna(subset=column) for column in ("value", "step"))
    np.testing.assert_allclose(grid.value, 3 * grid.position, atol=1e-5)
    assert path.position.iloc[-2] < 0.5 <= path.position.iloc[-1]


def test_switch_latency_is_where_the_level_first_holds_and_needs_a_first_rule():
    shared = {"task": "cued", "probability": 1, "batch_size": 2, "coupling": "additive"}
    shared |= {"updates": 4, "chose": 100, "skipped_updates": 0}
    curves = [[95, 95, 80, 10, 80, 90], [95, 95, 5, 85, 50, 79], [50, 95]]
    windows = pd.concat(
        pd.DataFrame(shared | {"seed": seed, "success": curve}) for seed, curve in enumerate(curves)
    )
    windows = windows.assign(
        block=1 * (windows.index > 1), episodes=8 * (windows.index - 1), done=windows.success > 90
    )
    runs = pfc_md.switches(windows, 80, 2)
    np.testing.assert_equal(runs.latency.tolist(), [24, 32, math.nan])
    assert runs.switched.tolist() == [True, False, False]
    assert runs.converged.tolist() == [True, True, False]
    assert runs.fall[:2].tolist() == [15, 90]


def selections(count):
    number = np.arange(count)
    trials = Selection.draw(count, 1, np.random.default_rng(0))._replace(cued=number % 2)
    trials.colours[:] = (number // 2 % 8)[:, None]
    return trials, torch.zeros(SELECTION.steps, count, 8)


def test_the_cued_place_is_decoded_only_where_and_when_it_was_planted(monkeypatch, tmp_path):
    def record(network, task, trials, rng):
        rates = selections(len(trials.cued))[1]
        kind, sign = ("retro", 1) if trials.retro.all() else ("pro", -1)
        start = task.period(recording.cue_period(kind)).start
        rates[start:, :, 7] = torch.tensor(sign * (2.0 * trials.cued - 1))
        return recording.Recording(trials, rates, 100)

    monkeypatch.setattr(pulvinar, "record", record)
    monkeypatch.setattr(pulvinar, "scaled_network", lambda *_: None)
    probe = Decoding(trials=64, folds=2, repeats=1)
    rows = pulvinar.decode(Workspace(0, tmp_path, {}, {}), SELECTION, 1, probe)["decoding"]
    present = (rows.area == "pfc") & (rows.time_ms > 0)
    assert (
        rows.accuracy.tolist()
        == np.where(present, 100 * (rows.trained == rows.tested), 50).tolist()
    )


def test_colour_planes_that_turn_from_orthogonal_to_parallel_are_found_so():
    (trials, rates), onset = selections(32), SELECTION.period("second").start
    turn, upper = torch.tensor(trials.colour() * math.pi / 4), torch.tensor(trials.cued)
    rates[..., 4], rates[onset:, :, 5], rates[onset:, :, 6] = turn.cos(), turn.sin(), upper
    rates[:onset, :, 5], rates[:onset, :, 6] = turn.sin() * upper, turn.sin() * (1 - upper)
    both = dict.fromkeys(recording.KINDS, recording.Recording(trials, rates, 100))
    cosines = planes.describe(both, SELECTION, 1)["cosines"].query("pair == 'retro'")
    for reading in ("cosine", "signed"):
        np.testing.assert_allclose(cosines[reading], cosines.time_ms > 0, atol=1e-5)


def test_a_decoder_is_at_chance_on_the_colours_alone_and_not_below():
    rng, found = np.random.default_rng(0), []
    for _ in range(20):
        trials = recording.independent("retro", 128, rng)
        pairs = np.eye(64)[trials.colours @ [8, 1]]
        found.append(cross_decode(pairs[None], trials.cued, 5, rng).item())
    assert np.mean(found) == pytest.approx(50, abs=4)


def test_the_angles_between_the_areas_are_the_planted_ones():
    trials, rates = selections(16)
    first, second = torch.randn(2, *rates.shape[:2], generator=torch.Generator().manual_seed(0))
    rates[..., 3], rates[..., 2] = first, second
    rates[..., 4], rates[..., 5], rates[..., 6] = first, second * 0.5, second * 0.75**0.5
    rates[..., [4, 7]] = rates[..., [7, 4]]
    found = measures.alignment(recording.Recording(trials, rates, 100), SELECTION, 2)
    np.testing.assert_allclose(found[["first", "second"]], 0, atol=0.1)
    np.testing.assert_allclose(found.unit_for_unit, 60, atol=0.01)
