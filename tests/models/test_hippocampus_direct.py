import math

import numpy as np
import pytest
import torch

from gatedloops import api
from gatedloops.models.hippocampus import direct
from gatedloops.studies.navigation import train
from gatedloops.training.descent import Descent

NAVIGATION = api.settings("navigation")


def tracking(coupling="multiplicative", steps=10, rate_penalty=10, **areas):
    changes = {
        "areas": {"units": 48, **areas},
        "task": {"places": 50, "steps": steps},
        "rate_penalty": rate_penalty,
        "test_paths": 5,
    }
    condition = NAVIGATION.condition(coupling, changes)
    return train.Tracking(train.build(condition, 0), condition, 0), condition


@pytest.mark.parametrize(
    "changes",
    [
        {"coupling": "additive", "units": 96},
        {"gate": "linear", "units": 160, "rate_penalty": 0},
        {"gate": "sigmoid", "block": 12},
        {"gate": "tanh", "steps": 2},
    ],
)
@pytest.mark.parametrize("readout_gain", [1, 500], ids=["above the floor", "on the floor"])
def test_the_kernels_add_the_gradient_that_autograd_finds(changes, readout_gain):
    problem, _ = tracking(**changes)
    network, results = problem.network, []
    network.dg_bias.data.fill_(0.1), network.ca1_bias.data.fill_(-0.1)
    network.w_out.data *= readout_gain
    spread = np.ptp(network.logits(network(*problem.test[:3])).detach().numpy(), 2).max()
    assert (spread > 60) == (readout_gain > 1)
    for network.fused in (True, False):
        for weight in network.parameters():
            weight.grad = torch.full_like(weight, 1e-3)
        (loss,) = problem.terms(problem.test)
        assert isinstance(loss, float) == network.fused
        if not network.fused:
            loss.backward()
        results.append([torch.as_tensor(loss), *(w.grad - 1e-3 for w in network.parameters())])
    assert all((a - b).norm() <= 1e-4 * b.norm() + 1e-8 for a, b in zip(*results, strict=True))


def test_an_update_whose_activity_overflows_is_skipped():
    problem, condition = tracking(loop_radius=1e4)
    descent = Descent(problem.network, condition.optimiser)
    assert math.isnan(descent.update(problem.terms(problem.test)))
    assert all(weight.isfinite().all() for weight in problem.network.parameters())


@pytest.mark.parametrize(
    "change",
    [
        lambda network: network.double(),
        lambda network: network.w_in.requires_grad_(False),
        lambda network: setattr(network, "logits", lambda rates: rates.ec),
    ],
)
def test_autograd_takes_a_network_that_the_kernels_cannot_follow(change):
    network = tracking()[0].network
    assert direct.suits(network)
    change(network)
    assert not direct.suits(network)
