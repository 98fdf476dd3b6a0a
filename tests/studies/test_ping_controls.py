import copy

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gatedloops import api
from gatedloops.analysis.spectra import fundamental, rhythmicity
from gatedloops.api import SpikeTrains
from gatedloops.pipeline import config
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.runs import with_ancestors
from gatedloops.statistics.intervals import crossed_mean
from gatedloops.studies.ping.classifier import respond
from gatedloops.studies.ping.readout import Examples, refit
from gatedloops.studies.ping_controls.kinds import KINDS
from gatedloops.studies.ping_controls.summaries import answers, matches
from gatedloops.studies.ping_controls.suppression import Suppression, fit_amount
from tests.models.test_conductance import drive, make


def measured(activity):
    frequency = fundamental(activity, 0.1, (5, 150))
    return frequency, rhythmicity(activity, 0.1, frequency)


@pytest.mark.parametrize("kind", KINDS[1:])
def test_a_control_is_fitted_to_the_loops_rate_and_leaves_the_original_as_it_was(kind):
    network, rng = make(100, 25, duration_ms=100.0), np.random.default_rng(0)
    batches, before = [drive(network, 60, 60)], network.w_in.clone()
    targets = respond(Suppression(network, "loop", 0.2).network(), batches).e_rate_hz.numpy()
    assert 1 < targets.mean() < 0.7 * respond(network, batches).e_rate_hz.mean()
    control = Suppression(network, kind, 0.2)
    amount, fitted = fit_amount(control, batches, targets, 0.01, copy.deepcopy(rng))
    control = control._replace(amount=amount)
    rate = respond(control.network(), control.drives(batches, rng)).e_rate_hz.mean()
    assert rate == pytest.approx(fitted)
    assert rate == pytest.approx(targets.mean(), rel=0.01)
    assert torch.equal(network.w_in, before)
    assert (network.loop_strength, network.tonic_us) == (0, 0)


def test_a_mismatch_is_taken_from_the_loop_of_the_same_seed_and_strength():
    rows = [("loop", 1, 0, 80), ("loop", 1, 1, 10), ("tonic", 1, 1, 9.5)]
    rows += [("tonic", 2, 1, 20.2), ("loop", 2, 1, 20)]
    scores = pd.DataFrame(rows, columns=["suppression", "seed", "loop_strength", "e_rate_hz"])
    assert matches(scores).mismatch_percent.tolist() == pytest.approx([5, 1])


@given(seed=st.integers(0, 99))
def test_shuffling_keeps_each_cells_spikes_in_each_presentation(seed):
    rng = np.random.default_rng(seed)
    trains = SpikeTrains.draw(rng.uniform(0, 1e-3, (3, 5)), 5000, rng)
    shuffled = trains.shuffled(rng)
    assert 0 <= (lost := trains.counts() - shuffled.counts()).min() <= lost.sum() <= 1
    assert (shuffled.dense() & trains.dense()).sum() < 3
    assert np.array_equal(shuffled.counts(), shuffled.dense().sum(1))


def test_rhythmicity_tells_volleys_from_noise_at_any_phase():
    rng = np.random.default_rng(0)
    volleys = (np.arange(2000) + rng.integers(250, size=(50, 1))) % 250 < 20
    frequency, index = measured(rng.poisson(5.0 * volleys))
    assert frequency == pytest.approx(40, abs=0.5)
    assert index > 0.99
    assert measured(rng.poisson(0.4, (50, 2000)))[1] < 0.03
    assert measured(np.zeros((2, 2000)))[1] == 0


def test_a_refitted_readout_classifies_through_the_networks_own_output_layer():
    network, rng = (
        make(100, 25, 0.1, duration_ms=100.0, input_sparsity=0.9),
        np.random.default_rng(0),
    )

    def examples(count):
        labels = np.arange(count) % 3 * 2
        return Examples(
            [network.encode(200 * (np.arange(60) // 10 == labels[:, None]), rng)], labels
        )

    test, before = examples(60), network.w_in.clone()
    assert np.mean(respond(network, test.drives).scores.argmax(1).numpy() == test.labels) < 0.7
    refit(network, examples(90), examples(30), [1e-2, 1e-4])
    assert np.mean(respond(network, test.drives).scores.argmax(1).numpy() == test.labels) > 0.95
    assert network.w_out.min() == 0
    assert torch.equal(network.w_in, before)


@pytest.mark.parametrize(("seed_sd", "image_sd"), [(1, 0), (0, 10), (1, 10)])
def test_the_interval_over_seeds_and_images_covers_the_truth(seed_sd, image_sd):
    rng = np.random.default_rng(0)
    draws = (
        rng.normal(0, seed_sd, (3, 1)) + rng.normal(0, image_sd, 100) + rng.normal(0, 1, (3, 100))
        for _ in range(500)
    )
    covered = np.mean([low <= 0 <= high for _, low, high in map(crossed_mean, draws)])
    assert 0.92 < covered < 0.99


def test_differences_pair_seeds_and_images():
    rows = [
        ("loop", "none", 42, "yynn"),
        ("loop", "none", 43, "ynnn"),
        ("tonic", "none", 43, "ynny"),
        ("tonic", "none", 42, "yyny"),
        ("loop", "from_start", 43, "yyyy"),
    ]
    outcomes = pd.DataFrame(rows, columns=["suppression", "retraining", "seed", "correct"]).assign(
        loop_strength=1, e_rate_hz=7, spikes_per_decision=1, rhythmicity=0, frequency_hz=np.nan
    )
    tonic = answers(outcomes).query("suppression == 'tonic'").set_index("versus")
    assert tonic.effect.to_dict() == {"nothing": 62.5, "loop": 25, "from_start": -50}
    assert tonic.n.to_dict() == {"nothing": 2, "loop": 2, "from_start": 1}


def classifiers(changes):
    plan = Plan(config.load(changes))
    runs = with_ancestors(run for table in plan.tables.values() for run in table.runs)
    return plan, {plan.entries[r].name for r in runs if "ping.train" in r.function and r.seed == 42}


def test_the_34_conditions_of_exp022_train_30_networks_a_seed_and_a_family_runs_alone():
    others = [name for name in config.study_names() if name not in ("ping", "exp022")]
    plan, trained = classifiers({"scale": "paper", "skip": others})
    assert (len(plan.tables["exp022/runs"].runs), len(trained)) == (3 * 34, 30)
    plan, trained = classifiers({"scale": "paper", "skip": others, "exp022": {"families": "gaba"}})
    assert len(trained) == 1 + 6
    assert [name for name in plan.figures if "exp022_" in name] == ["exp022_gaba"]


def test_chosen_ceilings_train_alone_and_are_the_published_runs():
    others = [name for name in config.study_names() if name not in ("ping", "exp022")]
    whole = {"scale": "paper", "skip": others}
    part = {"families": "ceiling", "ceilings_hz": [1, 10], "without_ceiling": False}
    plan, trained = classifiers(whole | {"exp022": part})
    assert {run.labels["condition"] for run in plan.tables["exp022/runs"].runs} == {"1 Hz", "10 Hz"}
    assert len(trained) == 2 + 4
    assert trained < classifiers(whole)[1]


def test_fewer_classifiers_can_be_trained_from_the_start():
    part = {"scale": "paper", "seeds": 3, "from_start_max_seeds": 1}
    tables = classifiers({"ping_controls": part})[0].tables
    assert [run.seed for run in tables["ping_controls/from_start"].runs] == [1000]
    assert {run.seed for run in tables["ping_controls/runs"].runs} == {1000, 1001, 1002}


def test_only_the_named_conditions_have_one_seed():
    part = {"scale": "paper", "families": "ceiling", "one_seed": ["2.5 Hz", "none"]}
    runs = classifiers({"exp022": part})[0].tables["exp022/runs"].runs
    later = {run.labels["condition"] for run in runs if run.seed != 42}
    assert later == {"1 Hz", "5 Hz", "10 Hz", "25 Hz"}
    assert sum(run.seed == 42 for run in runs) == 2 * 6
    with pytest.raises(api.InputError, match=r"one_seed: no condition 2\.5Hz.*2\.5 Hz"):
        config.load({"exp022": {"one_seed": "2.5Hz"}})


def test_the_controls_follow_the_classifiers_settings_and_are_skipped_with_them():
    changed = {"ping": {"circuit": {"tau_gaba_ms": 9}}}
    assert api.settings("ping_controls", changed).base.circuit.tau_gaba_ms == 9
    assert not classifiers({"skip": "ping"})[1]
    with pytest.raises(api.InputError, match=r"step \(5 ms\)\.circuit\.dt_ms"):
        config.load({"exp022": {"families": "step", "dt_ms": [5]}})
