import itertools

import numpy as np
import pandas as pd
import pytest
import torch

from gatedloops import api
from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.studies.gain.evaluate import ranked
from gatedloops.studies.gain.network import probe, with_gain
from gatedloops.studies.gain.stages import COUPLINGS, PUBLISHED_RATE, TUNED
from gatedloops.studies.gain.summaries import answers, predictors
from gatedloops.training.cognitive import CognitiveLearner


@pytest.mark.parametrize("coupling", COUPLINGS)
@torch.no_grad()
def test_a_gain_scales_the_whole_recurrent_drive(coupling):
    network, rates = api.GatedCircuit(3, 2, coupling, seed=0), torch.rand(4, 128)
    before = network.recurrent_drive(rates, network.weights())
    after = with_gain(network, 0.3).recurrent_drive(rates, network.weights())
    torch.testing.assert_close(after, 0.3 * before)


def test_the_effective_gain_of_a_scaled_identity_is_its_scale_and_probing_changes_nothing():
    condition = api.settings("cognitive", {"tiny": True}).condition("mante", "vanilla", {})
    learner = CognitiveLearner(condition, 0, torch.device("cpu"))
    learner.network.w.data = 0.4 * torch.eye(len(learner.network.w))
    assert probe(learner)["effective_gain"] == pytest.approx(0.4)
    assert all(weight.grad is None for weight in learner.network.parameters())


def test_the_search_charges_for_a_censored_run_and_says_if_it_is_at_an_edge():
    grid = pd.DataFrame(itertools.product([1, 2, 3], [1, 2, 3]), columns=["gain", "learning_rate"])
    pilots = grid.assign(updates=[15, 50, 50, 50, 20, 50, 50, 50, 30], converged=grid.index > 0)
    assert ranked(pilots).query("best")[["gain", "inside"]].values.tolist() == [[2, True]]
    assert not ranked(pilots.assign(converged=True)).query("best").inside.item()


def simulated(time_of):
    """Thirty seeds of each arm, gain and task, with a spread of a tenth."""
    stages = [(PUBLISHED_RATE, gain) for gain in (0.25, 0.5, 1)] + [(TUNED, 1)]
    cells = itertools.product(["a", "b"], COUPLINGS, stages, range(30))
    rows = [(task, coupling, *stage, seed) for task, coupling, stage, seed in cells]
    runs = pd.DataFrame(rows, columns=["task", "coupling", "stage", "gain", "seed"])
    runs["effective_gain"] = runs.gain * np.where(runs.coupling == "multiplicative", 0.25, 1)
    noise = np.random.default_rng(0).lognormal(0, 0.1, (3, len(runs)))
    updates = np.where(runs.task == "a", 100, 900) * time_of(runs) * noise[0]
    return runs.assign(updates=updates, converged=True, activity=noise[1], gradient=noise[2])


def findings(runs):
    found = answers(runs, 0.25).query("task == 'all' and coupling == 'vanilla'")
    return dict(zip(found.stage, found.finding, strict=True))


def test_a_planted_effect_of_the_gain_is_told_from_one_of_the_gate():
    by_gain = simulated(lambda runs: np.where(runs.stage == TUNED, 1, runs.effective_gain))
    by_gate = simulated(lambda runs: np.where(runs.coupling == "multiplicative", 1, 2))
    assert list(findings(by_gain).values()) == ["gate ahead", "equivalent", "equivalent"]
    assert set(findings(by_gate).values()) == {"gate ahead"}
    for runs, cause in ((by_gain, "effective_gain"), (by_gate, "coupling")):
        found = predictors(runs[runs.stage == PUBLISHED_RATE].assign(after=0))
        shares = found.set_index("predictor")
        assert shares.explained.idxmax() == cause
        assert shares.low[cause] > 0.85 > 0.1 > shares.high["activity"]


def test_runs_at_the_cap_are_not_equivalent():
    capped = simulated(lambda runs: 1).assign(updates=1000, converged=False)
    assert set(findings(capped).values()) == {"undecided"}


def test_the_borrowed_settings_follow_their_own_studies():
    changes = {"spiking": {"mnist_bptt": {"control_size": 7}}, "skip": ["spiking"]}
    assert config.load(changes).studies["gain"].spiking.mnist_bptt.control_size == 7
    with pytest.raises(InputError, match="change spiking instead"):
        config.load({"gain": {"spiking": {}}})
