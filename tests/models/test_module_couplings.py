import copy
import random

import numpy as np
import pytest
import torch
from torch import nn

from gatedloops import api
from gatedloops.models.gated.network import run_together

DESIGN = api.Architecture(units=6, feedback_units=4)
INPUTS = torch.rand(5, 3, 2, generator=torch.Generator().manual_seed(0))


class Trace(nn.Module):
    """Sends a running mean of the rates. Its subclasses keep that state in other ways."""

    def __init__(self, units):
        super().__init__()
        self.gain = nn.Parameter(torch.rand(units) + np.random.rand() + random.random())  # noqa: NPY002
        self.register_buffer("own_mask", torch.ones(units))
        self.start(units)

    def start(self, units):
        self.trace = 0.0

    def advance(self, rate):
        self.trace = (self.trace + rate) / 2
        return self.trace

    def forward(self, rate, feedback, weight):
        return self.gain * (self.advance(rate) @ weight.T)


class InBuffer(Trace):
    def start(self, units):
        self.register_buffer("trace", torch.zeros(units))


class WithReset(Trace):
    def start(self, units):
        pass

    def reset(self):
        self.trace = 0


class InPlace(WithReset):
    def reset(self, batch_size):
        self.trace = torch.zeros(batch_size, len(self.gain))

    def advance(self, rate):
        return self.trace.add_(rate).div_(2).clone()


class InNestedList(Trace):
    def start(self, units):
        self.inner = nn.Module()
        self.inner.seen = []

    def advance(self, rate):
        self.inner.seen.insert(0, rate)
        return sum(r / 2 ** (age + 1) for age, r in enumerate(self.inner.seen))


STYLES = pytest.mark.parametrize("style", [Trace, InBuffer, WithReset, InPlace, InNestedList])


def circuit(coupling, seed=0):
    return api.GatedCircuit(2, 2, coupling, DESIGN, seed=seed)


def by_hand(network, inputs):
    x = trace = torch.zeros(6)
    for u in inputs:
        trace = (trace + x.relu()) / 2
        x = x + 0.2 * (network.coupling.gain * (trace @ network.w.T) + u @ network.w_in.T - x)
    return x


@STYLES
def test_state_lasts_through_a_trial_and_no_longer(style):
    network = circuit(style)
    for inputs in (INPUTS, INPUTS[:, :2], INPUTS):
        ours, expected = network(inputs).states[-1], by_hand(network, inputs)
        torch.testing.assert_close(ours, expected)
        wanted = [network.coupling.gain, network.w]
        torch.testing.assert_close(
            *(torch.autograd.grad(x.sum(), wanted) for x in (ours, expected))
        )
    assert torch.equal(copy.deepcopy(network)(INPUTS).states[-1], ours)


@STYLES
def test_stepping_keeps_its_own_state_while_the_circuit_is_used_otherwise(style):
    network = circuit(style)
    steppers = [network.stepper(3) for _ in range(2)]
    for t, offset in enumerate(network.offsets(None, 5)):
        network.recurrent_drive(torch.ones(7, 6), network.weights())
        expected = network(INPUTS).outputs[t].detach()
        for step in steppers:
            np.testing.assert_allclose(step(INPUTS[t].numpy(), offset), expected, atol=1e-6)


@STYLES
def test_a_trained_coupling_is_saved_and_loaded_with_the_circuit(style, tmp_path):
    network = circuit(style, seed=3)
    before = network.coupling.gain.clone()
    network(INPUTS).outputs.sum().backward()
    torch.optim.SGD(network.parameters(), 1).step()
    assert not torch.equal(network.coupling.gain, before)
    api.save_gated(network, tmp_path / "a")
    assert torch.equal(api.load_gated(tmp_path / "a", style)(INPUTS).rates, network(INPUTS).rates)


def test_a_class_follows_the_seed_and_leaves_the_global_generators_alone():
    def states():
        return torch.get_rng_state().tolist(), np.random.get_state()[1:3], random.getstate()  # noqa: NPY002

    before = states()
    first, other, again = (circuit(Trace, seed).coupling.gain for seed in (1, 2, 1))
    np.testing.assert_equal(states(), before)
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


def test_an_instance_is_copied_even_after_it_has_been_run():
    given = WithReset(6)
    given.reset()
    given(torch.ones(9, 6, requires_grad=True), None, torch.eye(6))
    trained, other = circuit(given), circuit(given)
    trained(INPUTS).outputs.sum().backward()
    torch.optim.SGD(trained.parameters(), 1).step()
    assert torch.equal(other.coupling.gain, given.gain)
    assert not torch.equal(trained.coupling.gain, given.gain)


def test_circuits_that_run_together_use_their_own_couplings():
    networks = [circuit(Trace, seed) for seed in range(2)]
    inputs = INPUTS.expand(len(networks), -1, -1, -1)
    together = run_together(networks, inputs, torch.zeros(len(networks), 1, 1, 1))
    for network, outputs in zip(networks, together, strict=True):
        torch.testing.assert_close(outputs, network(INPUTS).outputs)
    assert not torch.allclose(*together)


class Late(nn.Module):
    def forward(self, rate, feedback, weight):
        self.gain = nn.Parameter(torch.ones(()))
        return self.gain * rate


@pytest.mark.parametrize(
    ("coupling", "message"),
    [
        (nn.Linear, "needs a default for in_features, out_features"),
        (dict, "subclass of torch.nn.Module"),
        (Late, "parameters in __init__"),
        (nn.LazyLinear(6), "parameters in __init__"),
    ],
)
def test_a_coupling_that_could_not_be_trained_is_refused(coupling, message):
    with pytest.raises(api.InputError, match=message):
        circuit(coupling)(INPUTS)
