import itertools

import numpy as np
import pytest
import torch

from gatedloops import api
from gatedloops.tasks.cognitive import FIXATE, LEFT, RIGHT
from gatedloops.tasks.integration import draw_sequences, leaky_answers
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.loop import fit
from gatedloops.training.trials import correct

STUDY = api.settings("cognitive")
CPU = torch.device("cpu")


def ideal_observer(task, inputs):
    """From the inputs alone, and only those before the response period."""
    mean = inputs[task.period("stimulus")].mean(0)
    contrast = mean[:, 1::2] - mean[:, 2::2]
    if task.kind == "mante":
        evidence = np.where(contrast[:, 0] > 0, contrast[:, 1], contrast[:, 2])
    elif task.kind == "multisensory":
        evidence = (contrast * (mean[:, 1::2] + mean[:, 2::2] > 0.5)).sum(1)
    else:
        evidence = contrast[:, 0]
    return np.where(evidence > 0, LEFT, FIXATE if task.kind == "go_nogo" else RIGHT)


@pytest.mark.parametrize("task", STUDY.tasks.values(), ids=list(STUDY.tasks))
def test_an_ideal_observer_passes_the_criterion_and_the_targets_are_its_answers(task):
    inputs, targets, choices, _ = api.draw_trials(task, 4000, np.random.default_rng(0))
    assert (ideal_observer(task, inputs) == choices).mean() > 0.995
    assert (choices == LEFT).mean() == pytest.approx(0.5, abs=0.03)
    assert correct(
        torch.from_numpy(targets), torch.from_numpy(choices), task.period("response")
    ).all()
    assert (targets.sum(2) == 1).all()
    assert (targets[inputs[..., 0] == 1].argmax(1) == FIXATE).all()
    assert len(inputs) == (51 if task.kind == "dm_fixed" else 36)


def test_the_delay_is_empty_and_mante_needs_its_context():
    task, rng = STUDY.tasks["dm_fixed"], np.random.default_rng(0)
    assert not api.draw_trials(task, 50, rng).inputs[26:, :, 1:].any()
    inputs, _, choices, _ = api.draw_trials(STUDY.tasks["mante"], 4000, rng)
    inputs[..., 1:3] = inputs[..., 2:0:-1].copy()
    assert (ideal_observer(STUDY.tasks["mante"], inputs) == choices).mean() == pytest.approx(
        0.5, abs=0.03
    )


@pytest.mark.parametrize(
    ("noise_is", "length", "percent"),
    [("variance", 50, 87.9), ("variance", 200, 87.9), ("sd", 50, 96.9)],
)
def test_the_integration_tasks_ideal_observer_has_its_known_accuracy(noise_is, length, percent):
    task = api.settings("integration").task.model_copy(
        update={"noise_is": noise_is, "length": length}
    )
    inputs, labels, ideal = draw_sequences(task, 40_000, np.random.default_rng(0))
    assert len(inputs) == length
    assert (inputs[-1] == 1).all()
    assert 100 * (ideal == labels).mean() == pytest.approx(percent, abs=0.5)


def test_a_pause_parts_the_same_evidence():
    task = api.settings("integration").task
    plain, paused = (
        draw_sequences(task, 4, np.random.default_rng(0), d, True).inputs for d in (0, 20)
    )
    assert not paused[25:45].any()
    np.testing.assert_array_equal(np.delete(paused, range(25, 45), 0), plain)


def test_checks_are_at_most_a_tenth_of_the_elapsed_updates_apart():
    checks = STUDY.criterion.checks()
    assert (checks[0], checks[-1]) == (1, STUDY.criterion.max_updates)
    assert all(1 <= b - a <= max(1, a / 10) for a, b in itertools.pairwise(checks))


@pytest.mark.parametrize("coupling", ["additive", "multiplicative", *STUDY.controls])
def test_every_arm_learns_and_stopping_a_check_early_changes_no_outcome(coupling):
    class Checked(CognitiveLearner):
        def validate(self, epoch):
            right = torch.cat(
                [self.right(self.network(b.inputs, b.noise).outputs, b) for b in self.held_out]
            )
            row = super().validate(epoch)
            assert row["done"] == (len(right) - right.sum() <= 2)
            return row

    small = {
        "architecture": {"units": 32, "feedback_units": 32},
        "criterion": {"trials": 100, "held_checks": 1},
    }
    condition = STUDY.condition(
        "multisensory", coupling, small | {"optimiser": {"learning_rate": 5e-3}}
    )
    history = fit(Checked(condition, 1000, CPU), condition.optimiser, None).history
    assert history[-1]["done"]
    assert history[0]["validation_accuracy"] < 80


def test_a_diverging_run_is_censored_and_not_an_error():
    design = {"gate": "linear", "initial_weights": 5, "units": 16}
    condition = STUDY.condition(
        "mante", "multiplicative", {"architecture": design, "criterion": {"max_updates": 5}}
    )
    last = fit(CognitiveLearner(condition, 0, CPU), condition.optimiser, None).history[-1]
    assert (last["updates"], last["done"], last["validation_accuracy"]) == (5, False, 0)


def test_the_arms_of_a_seed_see_the_same_trials_and_noise():
    a, b = (
        CognitiveLearner(STUDY.condition("mante", arm, {}), 3, CPU) for arm in ("additive", "gru")
    )
    torch.testing.assert_close(a.held_out, b.held_out, rtol=0, atol=0)


def test_the_leaky_observer_is_ideal_without_a_leak_and_heeds_the_last_step_with_a_whole_one():
    task = api.settings("integration").task
    inputs, _, ideal = draw_sequences(task, 200, np.random.default_rng(0))
    assert np.array_equal(leaky_answers(inputs, 0), ideal)
    assert np.array_equal(leaky_answers(inputs, 1), inputs[-2, :, 0] > 0)
