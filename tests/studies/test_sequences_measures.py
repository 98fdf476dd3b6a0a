"""What the study of texts and images records, from outputs that are known."""

import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import torch

from gatedloops.pipeline import config
from gatedloops.studies.sequences import summaries, train


def reading(monkeypatch, logits, labels):
    """A problem whose network passes on the `logits` of each example."""
    monkeypatch.setattr(train, "build", lambda *_: torch.nn.Sequential(torch.nn.Identity()))
    every = np.arange(len(labels))
    corpus = SimpleNamespace(
        labels=labels, training=every, test=every, batch=lambda chosen, _: logits[chosen]
    )
    condition = SimpleNamespace(
        model="mean",
        loss="cross_entropy",
        examples=SimpleNamespace(dataset="planted"),
        optimiser=SimpleNamespace(epochs=1, batch_size=100),
    )
    return train.Reading(condition, corpus, 0, torch.device("cpu"))


def test_every_test_example_counts_once_and_an_output_that_overflows_is_wrong(monkeypatch):
    logits, labels = torch.tensor([[1.0, 0]]).repeat(400, 1), np.repeat([0, 1, 0], [260, 100, 40])
    assert reading(monkeypatch, logits, labels).validate(1)["validation_accuracy"] == 75
    logits[:20, 0], logits[-20:] = torch.inf, torch.nan
    assert reading(monkeypatch, logits, labels).validate(1)["validation_accuracy"] == 65


def test_each_update_records_its_loss_and_a_gradient_only_where_there_is_a_w(monkeypatch):
    problem = reading(monkeypatch, torch.zeros(250, 4), np.zeros(250, int))
    for epoch in (1, 2):
        assert len(list(problem.updates(epoch))) == 3
    losses, gradients = np.transpose(problem.validate(2)["steps"])
    assert losses == pytest.approx([math.log(4)] * 3)
    assert np.isnan(gradients).all()


def test_a_long_curve_is_binned_by_its_last_updates_and_keeps_its_remainder():
    run, steps = {"dataset": "imdb", "coupling": "vanilla", "seed": 0}, np.arange(1, 252)
    bins = summaries.binned(pd.DataFrame(run | {"update": steps, "loss": steps}))
    assert bins["update"].tolist() == [*range(3, 250, 3), 251]
    assert bins.loss.tolist() == [*range(2, 249, 3), 250.5]


def test_the_squared_error_is_from_one_for_the_right_class_and_zero_for_the_others():
    outputs = torch.tensor([[1.0, 0, 0], [0.5, 0, 0]])
    assert train.squared_error(outputs, torch.tensor([0, 2])) == pytest.approx(1.25 / 6)


def test_a_plateau_is_told_from_a_rise_and_planted_effects_are_found():
    run = {"dataset": "trec", "coupling": "vanilla", "skipped_updates": 0}
    curves = {0: np.minimum(np.arange(8) * 30, 90), 1: np.arange(8) * 10}
    learning = pd.concat(
        (
            pd.DataFrame(run | {"seed": seed, "accuracy": a, "training_loss": np.arange(8, 0, -1)})
            for seed, a in curves.items()
        ),
        ignore_index=True,
    )
    assert summaries.outcomes(learning).late_gain.tolist() == [0, 20]
    real, planted = summaries.planted_outcomes(learning).query("seed == 0").itertuples()
    assert (real.decline, planted.decline) == (0, 2)
    assert (real.mean_loss, planted.mean_loss) == (4.5, 2.5)


def test_a_planted_gradient_peaks_in_half_the_time_and_ends_lower():
    steps = np.arange(1, 101)
    curve = {"update": steps, "gradient": np.where(steps == 40, 10.0, 1)}
    updates = pd.DataFrame({"dataset": "imdb", "coupling": "vanilla", "seed": 0} | curve)
    real, planted = summaries.planted_gradients(updates).itertuples()
    assert (real.peak_update, planted.peak_update) == (40, 20)
    assert planted.late_percent < 0.6 * real.late_percent


def test_the_control_without_recurrence_is_named_for_its_cnn_on_images():
    runs = config.study("sequences", "laptop").tables("cpu")["runs"].runs
    names = {tuple(r.labels.values()) for r in runs if r.settings["condition"].model == "mean"}
    assert names == {("imdb", "mean"), ("trec", "mean"), ("cifar10", "cnn")}
