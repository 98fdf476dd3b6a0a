"""Each family on a real GPU, against the same definitions on the CPU."""

import copy

import numpy as np
import pytest
import torch

from gatedloops import api
from gatedloops.models import graphs
from gatedloops.models.hippocampus.network import Hippocampus
from gatedloops.training import checkpoints, loop
from gatedloops.training.cognitive import CognitiveLearner
from tests.project_copy import beside_checkout

pytestmark = pytest.mark.gpu


@pytest.fixture(autouse=True)
def no_recordings():
    graphs._kept.clear()
    graphs._recent.clear()


def normal(seed, *shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


def spikes(seed, steps, width):
    return api.SpikeTrains.from_dense(np.random.default_rng(seed).random((3, steps, width)) < 0.3)


def gated():
    design = api.Architecture(units=8, feedback_units=4, activation="tanh")
    network = api.GatedCircuit(3, 2, "multiplicative", design, seed=0)
    return network, lambda net, seed: net(normal(seed, 9, 4, 3).to(net.w)).outputs


def conductance():
    small = {"excitatory": {"count": 16}, "inhibitory": {"count": 4}, "duration_ms": 4.8}
    ping = api.settings("ping", {"ping": {"circuit": small}})
    network = api.ConductanceNetwork(ping.circuit, ping.readout, seed=0, loop_strength=1)
    return network, lambda net, seed: net(spikes(seed, 48, 784)).scores


def lif():
    network = api.LifNetwork(6, 8, api.Coincidence(decay=0.5, gain=0.5), seed=0)
    return network, lambda net, seed: net(spikes(seed, 24, 6))


def self_gated():
    gate = api.Coincidence(decay=0.5, gain=0.5)
    network = api.SelfGatedRnn(3, 2, gate, api.Reader(units=8), seed=0)
    return network, lambda net, seed: net(
        api.Sequences.from_padded(normal(seed, 16, 4, 3).to(net.w))
    )


def hippocampus():
    areas = api.settings("navigation", {"tiny": True}).areas
    shapes = [(9, 4, 2), (4, 6), (9, 4, areas.units)]
    network = Hippocampus(2, 6, "multiplicative", areas, seed=0)
    return (
        network,
        lambda net, seed: net(*(0.1 * normal(seed, *s).to(net.w_in) for s in shapes)).ca1,
    )


def gradient(network, result, **options):
    found = torch.autograd.grad(result.square().sum(), network.w_in, **options)
    return found[0].cpu()


def assert_near(ours, expected):
    assert (ours.cpu() - expected).norm() <= 0.01 * expected.norm() > 0


@pytest.mark.parametrize("family", [gated, conductance, lif, self_gated, hippocampus])
def test_a_network_follows_new_inputs_new_weights_and_any_order_of_passes(family):
    here, run = family()
    there = copy.deepcopy(here).cuda()
    for seed in range(5):
        assert_near(gradient(there, run(there, seed)), gradient(here, run(here, seed)))
        with torch.no_grad():
            assert_near(run(there, seed), run(here, seed))
            for network in (here, there):
                network.w_in.mul_(1.05)
    assert len(graphs._kept) == (0 if family in (gated, lif) else 2)
    for result, seed in [(run(there, 8), 8), (run(there, 9), 9)]:
        assert_near(gradient(there, result), gradient(here, run(here, seed)))
    with torch.inference_mode():
        assert_near(run(there, 7), run(here, 7))


def test_another_strength_is_not_served_by_an_earlier_recording():
    here, run = conductance()
    there = copy.deepcopy(here).cuda()
    with torch.no_grad():
        for strength in (1, 1, 1, 1, 30):
            here.loop_strength = there.loop_strength = strength
            assert_near(run(there, 0), run(here, 0))


def test_training_resumes_on_a_gpu(tmp_path, monkeypatch):
    def weights(*epochs):
        for last in epochs:
            learner = CognitiveLearner(condition, 0, torch.device("cuda"))
            learner.epochs = last
            loop.fit(learner, condition.optimiser, tmp_path / str(epochs))
        return checkpoints.snapshot(learner.model)["w"]

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    condition = api.settings("cognitive").condition("mante", "multiplicative", {})
    torch.testing.assert_close(weights(6, 12), weights(12))


def test_the_workflow_trains_on_a_gpu_and_measures_on_the_cpu(tmp_path, small, cache):
    project = beside_checkout(tmp_path, small, cache)
    tables = []
    for device in ("cpu", "cuda"):
        project.run(
            "results/cognitive/laptop/delays.csv", "--config", f"cognitive={{device: {device}}}"
        )
        tables.append(project.table("cognitive/laptop/delays").select_dtypes("number"))
    np.testing.assert_allclose(*tables, rtol=0.05, atol=0.05)
    assert any('"gpu": "' in path.read_text() for path in project.stored())
