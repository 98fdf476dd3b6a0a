import pytest
import torch

from gatedloops import api
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.store.workspace import Workspace
from gatedloops.tasks.cognitive import FIXATE
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.loop import fit
from gatedloops.training.trials import learn

STUDY = api.settings("cognitive")
SMALL = {"architecture": {"units": 32, "feedback_units": 8}, "criterion": {"trials": 32}}


def learner(task, network: GatedCircuit | None = None, **changes):
    condition = STUDY.condition(task, "multiplicative", SMALL | changes)
    return CognitiveLearner(condition, 0, torch.device("cpu"), network)


def test_a_network_that_answers_rightly_but_breaks_fixation_does_not_pass():
    level = {"trials": 32, "accuracy": 90}
    trained = learner("multisensory", optimiser={"learning_rate": 5e-3}, criterion=level)
    assert fit(trained, trained.course.optimiser).history[-1]["done"]
    with torch.no_grad():
        trained.network.output_bias[FIXATE] -= 1
        by_choice = learner("multisensory", trained.network, criterion={"scoring": "choice"})
        assert by_choice.validate(by_choice.epochs)["validation_accuracy"] > 85
        row = trained.validate(1)
    assert (row["done"], row["validation_accuracy"]) == (False, 0)


@pytest.mark.parametrize(
    ("task", "step", "fixation", "passing"),
    [
        ("dm_fixed", 4, 0.0, "all"),
        ("dm_fixed", 5, 0.49, "none"),
        ("dm_fixed", 40, 0.49, "none"),
        ("dm_fixed", 41, 0.9, "all"),
        ("dm_fixed", -1, 0.51, "none"),
        ("dm_fixed", -1, torch.nan, "none"),
        ("dm_rt", 10, 0.0, "all"),
        ("go_nogo", -1, 0.51, "withheld"),
        ("go_nogo", -1, 0.49, "answered"),
    ],
)
def test_one_step_of_the_fixation_output_can_lose_a_trial(task, step, fixation, passing):
    scorer = learner(task)
    (batch,) = scorer.held_out
    outputs, withheld = batch.targets.clone(), batch.choices == FIXATE
    outputs[step, :, FIXATE] = fixation
    every = torch.ones_like(withheld)
    wanted = {"all": every, "none": ~every, "withheld": withheld, "answered": ~withheld}
    assert scorer.right(outputs, batch).equal(wanted[passing])


def test_the_wrong_side_loses_a_whole_trial():
    scorer = learner("mante")
    (batch,) = scorer.held_out
    assert not scorer.right(batch.targets[..., [0, 2, 1]], batch).any()


@pytest.mark.parametrize(
    ("task", "step", "output", "weight"),
    [
        ("mante", 4, 1, 0),
        ("mante", 5, 1, 1),
        ("mante", 25, FIXATE, 2),
        ("mante", 30, 1, 0),
        ("mante", 31, 2, 5),
        ("mante", 35, FIXATE, 10),
        ("dm_rt", 6, 1, 5),
    ],
)
def test_the_weighted_error_has_the_weights_of_yang_and_colleagues(task, step, output, weight):
    scorer = learner(task, loss="weighted_error")
    targets = scorer.held_out[0].targets
    outputs = targets.clone()
    outputs[step, :, output] += 1
    assert scorer.loss(outputs, targets) * targets[:, 0].numel() == pytest.approx(weight)


@pytest.mark.parametrize(
    ("passes", "outcome"),
    [({2, 5, 6, 7, 8}, [5, True, 7]), ({2, 3, 9, 10}, [9, False, 10]), ({2}, [10, False, 10])],
)
def test_one_lucky_check_is_not_convergence(tmp_path, monkeypatch, passes, outcome):
    def scripted(self, epoch, usual=CognitiveLearner.validate):
        return usual(self, epoch) | {"done": epoch in passes}

    monkeypatch.setattr(CognitiveLearner, "validate", scripted)
    short = learner("mante", criterion={"trials": 2, "max_updates": 10, "held_checks": 3})
    (tables,) = learn([Workspace(0, tmp_path, {}, {})], lambda _: short, False, "multiplicative")
    assert tables["outcome"].loc[0, ["updates", "converged", "last_update"]].tolist() == outcome
