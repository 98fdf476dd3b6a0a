import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch

from gatedloops import api
from gatedloops.data import mnist, prepared
from gatedloops.store.workspace import Workspace
from gatedloops.studies.ping.train import train
from gatedloops.training import checkpoints, loop
from gatedloops.training.descent import RETREAT, Descent
from gatedloops.training.optimiser import Adam


@pytest.fixture
def trained(bars, tiny, tmp_path):
    data = tmp_path / "bars.npz"
    prepared.save(mnist.read_canonical({path.name: path for path in bars[0].iterdir()}), data)
    s = api.settings("ping", tiny)
    optimiser = s.optimiser.model_copy(update={"epochs": 4})

    def run(name, seed=0):
        workspace = Workspace(seed, tmp_path / name, {}, {"mnist": data})
        tables = train(workspace, s.circuit, s.readout, 1.0, s.task, optimiser, "cpu")
        kept = [api.load_network(tmp_path / name / f"{k}.safetensors") for k in ("best", "final")]
        return tables["learning"], torch.stack([network.w_in for network in kept])

    return run


@pytest.mark.parametrize("truncated", [False, True])
def test_interrupted_training_ends_as_an_unbroken_one(trained, monkeypatch, tmp_path, truncated):
    history, weights = trained("unbroken")
    save, epochs = checkpoints.save, []
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)

    def save_then_die(path, model, optimiser, progress):
        save(path, model, optimiser, progress)
        epochs.append(len(progress.history))
        if len(epochs) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "save", save_then_die)
    with pytest.raises(KeyboardInterrupt):
        trained("broken")
    if truncated:
        checkpoint = tmp_path / "broken/.checkpoint"
        checkpoint.write_bytes(checkpoint.read_bytes()[:-100])
    resumed_history, resumed_weights = trained("broken")
    assert epochs == ([1, 2, 1, 2, 3, 4] if truncated else [1, 2, 3, 4])
    pd.testing.assert_frame_equal(resumed_history, history, check_exact=True)
    assert torch.equal(resumed_weights, weights)
    assert not torch.equal(trained("other", seed=1)[1], weights)


class Scripted(loop.Problem):
    """One weight that each update pushes up, with validation results given in advance."""

    def __init__(self, results):
        self.model = torch.nn.Linear(1, 1, bias=False)
        self.results, self.weights = iter(results), []

    def updates(self, epoch):
        yield [-self.model.weight.sum()]

    def validate(self, epoch):
        self.weights.append(self.model.weight.item())
        return dict(
            zip(["validation_loss", "validation_accuracy"], next(self.results), strict=True)
        )

    def fit(self, epochs):
        self.epochs = epochs
        return loop.fit(self, Adam(batch_size=1, learning_rate=0.1, clip_norm=1), None)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=["kernel", "torch"])
@pytest.mark.parametrize("weight_decay", [0, 0.1])
def test_descent_is_torchs_adam_after_the_penalty_and_the_clipping(weight_decay, dtype):
    design = api.Architecture(units=5, feedback_units=500)
    ours, theirs = (api.GatedCircuit(2, 3, architecture=design, seed=0).to(dtype) for _ in "ab")
    settings = Adam(batch_size=1, learning_rate=0.01, clip_norm=0.3, weight_decay=weight_decay)
    descent = Descent(ours, settings, {ours.w: 0.1})
    adam = torch.optim.Adam(theirs.parameters(), 0.01, weight_decay=weight_decay)
    for x in torch.randn(10, 4, 2, 2, generator=torch.Generator().manual_seed(0)):
        descent.update((ours(part).outputs - 1).square().sum() for part in x.split(1, 1))
        adam.zero_grad()
        ((theirs(x).outputs - 1).square().sum() + 0.1 * theirs.w.square().mean()).backward()
        torch.nn.utils.clip_grad_norm_(theirs.parameters(), 0.3)
        adam.step()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict(), atol=1e-5, rtol=0)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=["kernel", "torch"])
@pytest.mark.parametrize("gradient", [3, math.inf, math.nan])
def test_a_plain_number_is_a_loss_whose_gradient_was_added_by_hand(gradient, dtype):
    model = torch.nn.Linear(40, 1, bias=False, dtype=dtype)
    before = model.weight.detach().clone()
    descent = Descent(model, Adam(batch_size=1, learning_rate=0.1, clip_norm=None))

    def terms():
        model.weight.grad[0, 7] += gradient
        yield 2.5

    loss, moved = descent.update(terms()), (model.weight - before)[0].tolist()
    assert loss == 2.5 if gradient == 3 else math.isnan(loss)
    assert moved == pytest.approx([0] * 7 + [-0.1 * (gradient == 3)] + [0] * 32, abs=1e-6)


def test_the_best_epoch_has_the_least_loss_then_the_most_accuracy_then_comes_first():
    problem = Scripted([(math.nan, 99), (1, 50), (1, 60), (1, 60), (2, 90)])
    progress = problem.fit(5)
    assert progress.best_epoch == 3
    assert progress.best["weight"].item() == problem.weights[2] < problem.weights[3]


class Cliff(loop.Problem):
    """One weight, drawn towards 2, whose loss overflows above an edge that each epoch gives."""

    name = "cliff"

    def __init__(self, start, edges):
        self.model = torch.nn.Linear(1, 1, bias=False)
        torch.nn.init.constant_(self.model.weight, start)
        self.edges, self.epochs = edges, len(edges)

    def updates(self, epoch):
        weight = self.model.weight.sum()
        yield (weight - 2).square() * (math.inf if weight > self.edges[epoch - 1] else 1)

    def validate(self, epoch):
        return {"weight": self.model.weight.item(), "validation_accuracy": 0}


def fall(*problems, path=None):
    settings = Adam(batch_size=1, learning_rate=0.1, clip_norm=None)
    results = loop.fit_together(problems, settings, [path] * len(problems))
    return [pd.DataFrame(progress.history) for progress in results]


def test_an_overflow_is_counted_and_steps_back_to_the_last_finite_weights():
    (history,) = fall(Cliff(0.85, [1] * 4))
    assert history.skipped_updates.tolist() == [0, 0, 1, 0]
    assert history.weight[2] == history.weight[0] < 1 < history.weight[1]
    assert 0 < history.weight[3] - history.weight[2] < 0.05


@pytest.mark.parametrize("edges", [[0.9] * 12, [2, 2] + [0.9] * 12])
def test_a_run_is_not_trapped_where_its_first_or_last_finite_weights_overflow(edges):
    (history,) = fall(Cliff(1, edges))
    escape = history.skipped_updates.diff().idxmin()
    assert history.skipped_updates[escape - 1 : escape + 1].tolist() == [1, 0]
    assert 0.9 * RETREAT < history.weight[escape - 1] <= 0.9


def test_an_overflow_in_one_seed_leaves_those_trained_with_it_alone():
    def problems():
        return Cliff(0.85, [1] * 6), Cliff(0, [1] * 6)

    for together, problem in zip(fall(*problems()), problems(), strict=True):
        pd.testing.assert_frame_equal(together, fall(problem)[0], check_exact=True)


@pytest.mark.parametrize("stop", [2, 3, 4])
def test_a_run_that_resumes_amid_overflows_ends_as_an_unbroken_one(stop, monkeypatch, tmp_path):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    edges = [2, 2] + [1] * 10
    fall(Cliff(1, edges[:stop]), path=tmp_path / "checkpoint")
    (resumed,) = fall(Cliff(1, edges), path=tmp_path / "checkpoint")
    (unbroken,) = fall(Cliff(1, edges))
    pd.testing.assert_frame_equal(resumed, unbroken, check_exact=True, check_like=True)


def test_weights_of_format_1_open_whole():
    network = api.load_network(Path(__file__).parents[1] / "stored" / "format_1.safetensors")
    assert (network.loop_strength, network.circuit.tau_gaba_ms) == (0.5, 6)
    assert network.w_in.tolist() == [[0.25, 0.5], [0.75, 1.0]]
    assert network(api.SpikeTrains.from_dense(np.ones((1, 50, 2)))).i_rate_hz > 0


def test_a_gated_circuit_of_format_1_opens_whole():
    network = api.load_gated(Path(__file__).parents[1] / "stored" / "gated_format_1.safetensors")
    assert (network.name, network.architecture.gate) == ("combined", "tanh")
    assert network.matrix("w").tolist() == [[0, -2], [3, -4]]
    assert network.alpha.tolist() == [0.5, 0.25]


def test_a_file_that_is_not_weights_is_named(tmp_path):
    (path := tmp_path / "notes.txt").write_text("not weights")
    with pytest.raises(api.InputError, match=r"notes\.txt is damaged"):
        api.load_network(path)
