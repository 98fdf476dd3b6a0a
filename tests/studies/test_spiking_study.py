from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.studies.spiking import summaries, train
from gatedloops.studies.spiking.criterion import Criterion
from gatedloops.studies.spiking.summaries import paired
from gatedloops.studies.spiking.unsupervised import Unsupervised
from gatedloops.tasks.lines import draw_lines
from gatedloops.training.labels import Labels
from gatedloops.training.optimiser import Optimiser

CRITERION = Criterion(tolerance=0.5, patience=10, counts_untrained=False, level=95)


def test_lines_lie_in_their_half_and_do_not_wrap():
    images, labels = draw_lines(400, np.random.default_rng(0))
    lines = images.reshape(-1, 10, 10) == 1
    assert labels.mean() == 0.5
    assert set(lines.sum((1, 2))) == {9, 10, 18, 20}
    assert not lines[labels == 0, 5:].any()
    assert not lines[labels == 1, :4].any()
    assert images[images < 1].max() < 0.05


def test_a_flat_curve_converges_at_the_earliest_epoch_and_a_jump_restarts_the_count():
    assert CRITERION.steady_at([50.0] * 100) == 11
    assert CRITERION.steady_at([50.0] * 10 + [51.0] * 90) == 21
    assert CRITERION.steady_at([0.6, 1.1] * 50) == 11
    assert CRITERION.steady_at([50.0, 51.0] * 50) is None


@given(st.lists(st.sampled_from([90, 90.5, 95]), max_size=30), st.integers(1, 4))
def test_convergence_is_the_first_steady_stretch(curve, patience):
    ends = range(patience + 1, len(curve) + 1)
    steady = [end for end in ends if np.abs(np.diff(curve[end - patience - 1 : end])).max() <= 0.5]
    criterion = CRITERION.model_copy(update={"patience": patience})
    assert criterion.steady_at(curve) == min(steady, default=None)


@pytest.mark.parametrize("untrained", [False, True])
def test_runs_are_paired_by_seed_and_one_that_never_settles_is_censored(untrained):
    setup = {
        "task": "line",
        "rule": "bptt",
        "size": 3,
        "batch_size": 1,
        "control": np.nan,
        "seed": 0,
    }
    setup |= {"lambda": 0, "eta": 0, "epoch": range(21)}
    curves = pd.concat(
        pd.DataFrame(setup | {"coupled": name != "uncoupled", "coupling": name, "accuracy": curve})
        for name, curve in {"uncoupled": np.arange(21) + 60, "gated": [50, 90] + [96] * 19}.items()
    )
    criterion = CRITERION.model_copy(update={"counts_untrained": untrained})
    runs = paired(curves, {"line_bptt": criterion})
    assert runs.convergence_epoch.tolist() == [20 + untrained, 12 + untrained]
    assert runs.converged.tolist() == runs.reached_level.tolist() == [False, True]
    assert runs.epochs_to_level.tolist() == [18, 2]
    assert runs.room_percent[1] == pytest.approx(100 / (12 + untrained))
    assert runs.first_epoch_accuracy.tolist() == [61, 90]
    assert runs.relative_epochs[1] == 100 * (12 + untrained) / (20 + untrained)


def test_a_unit_takes_the_class_with_its_highest_mean_count_and_a_silent_one_keeps_its_own():
    labels = Labels(4, 2)
    labels.observe(np.array([[2.0, 0, 3, 0], [2, 0, 3, 0], [3, 0, 1, 0]]), np.array([0, 0, 1]))
    labels.assign()
    assert labels.of_unit.tolist() == [1, 0, 0, 1]
    counts = np.array([[5.0, 4, 4, 0]])
    assert [labels.predict(counts, vote)[0] for vote in ("most_active", "mean")] == [1, 0]
    labels.of_unit[:] = [1, 0, 0, 0]
    assert [labels.predict(counts, vote)[0] for vote in ("mean", "total")] == [1, 0]


def curves(arms, seeds=6):
    """`arms` gives the accuracies from epoch 0 of each (coupling, control). Seeds add tenths."""
    setup = {"task": "line", "rule": "bptt", "size": 30, "batch_size": 1, "lambda": 0, "eta": 0}
    return pd.concat(
        pd.DataFrame(
            setup
            | {"coupling": coupling, "coupled": coupling != "uncoupled", "control": control}
            | {"seed": seed, "epoch": range(len(curve)), "accuracy": np.add(curve, seed / 10)}
        )
        for (coupling, control), curve in arms.items()
        for seed in range(seeds)
    )


def test_a_level_must_hold_for_three_trained_epochs_and_is_censored_at_the_last_chance():
    arms = {
        ("gated", None): [99, 95, 60, 95, 95, 95, 90],
        ("uncoupled", None): [99, 96, 96, 80, 80, 96, 96],
    }
    runs = summaries.outcomes(curves(arms, 1), {"line_bptt": CRITERION})
    columns = ["first_epoch_accuracy", "final_accuracy", "epochs_to_level", "reached_level"]
    assert runs[columns].to_numpy().tolist() == [[95, 90, 3, True], [96, 96, 4, False]]


def test_each_control_is_set_against_its_own_coupled_arm_or_the_published_one():
    ends = {("uncoupled", None): 80, ("gated", None): 90, ("uncoupled", "no_recurrence"): 89}
    ends |= {("uncoupled", "frozen"): 60, ("gated", "frozen"): 57}
    planted = curves({arm: [50, end] for arm, end in ends.items()})
    tests = summaries.control_tests(planted, {"line_bptt": CRITERION})
    gaps = tests[tests.measure == "final_accuracy"].set_index("control").effect
    assert gaps.to_dict() == pytest.approx({"published": 10, "no_recurrence": 1, "frozen": -3})


def test_the_best_rate_has_the_best_mean_over_trained_epochs(tmp_path, monkeypatch):
    pilots = {0.1: [99, 50, 90], 0.01: [10, 80, 80]}
    for rate, accuracy in pilots.items():
        (tmp_path / str(rate)).mkdir()
        curve = pd.DataFrame({"epoch": range(3), "accuracy": accuracy, "learning_rate": rate})
        curve.to_csv(tmp_path / str(rate) / "learning.csv")
    monkeypatch.setattr(train, "by_bptt", lambda _, __, optimiser, ___: optimiser.learning_rate)
    run = SimpleNamespace(parents={rate: tmp_path / str(rate) for rate in pilots})
    assert train.at_best_rate(run, None, Optimiser.model_construct(), "cpu") == 0.01


def test_stdp_accuracy_counts_each_winners_spikes_over_all_batches():
    class Winners:
        w = range(2)

        def __call__(self, trains, rng, rule):
            return torch.tensor(trains)

    batches = [([[0, -1, -1], [1, 1, 0]], [0, 1]), ([[-1, -1, 1], [0, 0, 1]], [1, 1])]
    learner = Unsupervised.__new__(Unsupervised)
    learner.network, learner.labels, learner.seed, learner.vote = Winners(), Labels(2, 2), 0, "mean"
    learner.test = SimpleNamespace(batches=lambda *_: batches, labels=range(4))
    assert learner.counts(batches[0][0], None).tolist() == [[1, 0], [1, 2]]
    assert learner.accuracy(1) == 75
