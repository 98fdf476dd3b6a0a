"""What every family of network owes to a user of `torch.nn.Module`, on its kernel and off it."""

import copy
import pickle
from functools import cache

import numpy as np
import pytest
import torch
from torch import nn
from torch.autograd import forward_ad, grad
from torch.func import functional_call

from gatedloops import api
from gatedloops.api import InputError, Sequences, SpikeTrains
from gatedloops.models.competitive.network import CompetitiveNetwork
from gatedloops.models.gated.gru import Gru
from gatedloops.models.hippocampus.network import Hippocampus

STEPS, TRIALS, INPUTS, UNITS = 10, 2, 3, 5
GATE = api.Coincidence(decay=0.5, gain=0.5)
settings = cache(api.settings)


def uniform(*shape, seed=0):
    return torch.from_numpy(np.random.default_rng(seed).random(shape, np.float32))


def changed(design, **changes):
    return design.model_copy(update=changes)


def conductance(seed):
    circuit, readout = settings("ping").circuit, settings("ping").readout
    e, i = changed(circuit.excitatory, count=UNITS), changed(circuit.inhibitory, count=2)
    drive = {"inputs": INPUTS, "input_sparsity": 0, "input_mean_us": 0.3, "input_sd_us": 0.1}
    circuit = changed(circuit, excitatory=e, inhibitory=i, dt_ms=1, duration_ms=STEPS, **drive)
    readout = changed(readout, outputs=2, gradient_damping=1)
    network = api.ConductanceNetwork(circuit, readout, seed=seed, loop_strength=0.2 + seed)
    network.w_ie[0] *= 0.1  # an uneven loop gets the exact gradient
    network.tonic_us = 0.01 + seed
    return network


def gated(seed):
    design = api.Architecture(units=UNITS, feedback_units=4, activation="tanh")
    masks = {"w": 1 - torch.eye(UNITS), "coupled": uniform(UNITS, UNITS, seed=seed) < 0.7}
    return api.GatedCircuit(INPUTS, 2, "combined", design, seed=seed, masks=masks)


def competitive(seed):
    design = changed(settings("spiking").mnist_stdp.cells, largest_initial_weight=9)
    network = CompetitiveNetwork(INPUTS, UNITS, GATE, design, seed=seed)
    network.raised += seed + 0.1
    return network


def hippocampus(seed):
    areas = changed(settings("navigation").areas, units=6, block=3)
    return Hippocampus(INPUTS, 4, "multiplicative", areas, seed=seed)


BUILD = {
    "conductance": conductance,
    "gated": gated,
    "gru": lambda seed: Gru(INPUTS, 2, api.Architecture(units=UNITS), seed=seed),
    "lif": lambda seed: api.LifNetwork(INPUTS, UNITS, GATE, api.LifCell(threshold=0.1), seed=seed),
    "competitive": competitive,
    "self_gated": lambda seed: api.SelfGatedRnn(
        INPUTS, 2, GATE, api.Reader(units=UNITS), seed=seed
    ),
    "hippocampus": hippocampus,
}
SPIKING = ["conductance", "lif", "competitive"]
RATE = [name for name in BUILD if name not in SPIKING]
DIFFERENTIABLE = [name for name in BUILD if name != "competitive"]


def families(names=BUILD):
    return pytest.mark.parametrize("family", names)


def twins(family, seed=0):
    """The network on its kernel, and on its definition."""
    ours, defined = BUILD[family](seed), BUILD[family](seed)
    defined.fused = False
    return ours, defined


def given(family, steps=STEPS, trials=TRIALS, inputs=INPUTS):
    x = uniform(steps, trials, inputs)
    return SpikeTrains.from_dense(x.transpose(0, 1) < 0.6) if family in SPIKING else x


def run(family, network, x=None, weights=None):
    """One tensor of the network's results."""
    x = given(family) if x is None else x
    arguments = (Sequences.from_padded(x),) if family == "self_gated" else (x,)
    if family == "competitive":
        arguments += (np.random.default_rng(0),)
    if family == "hippocampus":
        arguments += (uniform(TRIALS, 4), uniform(*x.shape[:2], 6))
    result = functional_call(network, weights, arguments) if weights else network(*arguments)
    if family == "hippocampus":
        return network.logits(result)
    return result[0] if isinstance(result, tuple) else result


def loss_of(result):
    return (result * uniform(*result.shape)).square().sum()


def trained(network):
    return [p for p in network.parameters() if p.requires_grad]


def outcome(family, network, x=None):
    """The results, and their gradients where there are any."""
    result = run(family, network, x)
    return [result, *(grad(loss_of(result), trained(network)) if result.requires_grad else ())]


def assert_alike(ours, reference, tolerance=2e-3):
    assert any(b.any() for b in reference)
    for a, b in zip(ours, reference, strict=True):
        torch.testing.assert_close(a, b, rtol=0, atol=tolerance * b.abs().max().item())


@pytest.fixture
def float64():
    torch.set_default_dtype(torch.float64)
    yield
    torch.set_default_dtype(torch.float32)


@families()
def test_the_kernel_gives_the_definitions_results_and_gradients(family):
    ours, defined = (outcome(family, network) for network in twins(family))
    assert_alike(ours, defined)
    assert len(ours[0].unique()) > 2


@families()
def test_a_state_dict_holds_all_that_differs_between_networks_of_one_design(family):
    source, target = BUILD[family](0), BUILD[family](1)
    assert not torch.equal(run(family, target), run(family, source))
    target.load_state_dict(source.state_dict())
    assert_alike(outcome(family, target), outcome(family, source), 0)
    assert torch.equal(run(family, source, weights=source.state_dict()), run(family, source))


@families()
@pytest.mark.parametrize("how", [copy.copy, copy.deepcopy, lambda n: pickle.loads(pickle.dumps(n))])
def test_a_copy_behaves_alike_and_only_a_shallow_one_shares_the_weights(family, how):
    network = BUILD[family](0)
    before = outcome(family, network)
    other = how(network)
    assert_alike(outcome(family, other), before, 0)
    for weight in other.parameters():
        weight.data.zero_()
    assert torch.equal(run(family, network), before[0]) == (how is not copy.copy)


@families()
@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_a_saved_network_comes_back_as_it_was(family, dtype, tmp_path):
    network = BUILD[family](0).to(dtype)
    next(network.parameters()).requires_grad_(False)
    api.save_network(network, tmp_path / "network", family="a note")
    loaded = api.load_network(tmp_path / "network")
    torch.testing.assert_close(loaded.state_dict(), network.state_dict(), rtol=0, atol=0)
    assert_alike(outcome(family, loaded), outcome(family, network), 0)


@families()
def test_a_network_follows_the_default_type_and_can_be_converted(family, request):
    expected = outcome(family, BUILD[family](0))
    converted = BUILD[family](0).double()
    request.getfixturevalue("float64")
    for network in (BUILD[family](0), converted):
        assert {p.dtype for p in network.parameters()} == {torch.float64}
        for dtype in (torch.float64, torch.float32):
            found = outcome(family, network.to(dtype))
            assert found[0].dtype == (torch.int64 if family == "competitive" else dtype)
            assert_alike([a.to(b) for a, b in zip(found, expected, strict=True)], expected)


@families(RATE)
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float64, torch.int64])
def test_inputs_are_converted_to_the_networks_type(family, dtype):
    network, x = BUILD[family](0), (3 * given(family)).to(dtype)
    assert_alike(outcome(family, network, x), outcome(family, network, x.float()), 0)


@families()
@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_a_network_can_be_built_loaded_and_run_without_gradients(family, mode, tmp_path):
    network = BUILD[family](0)
    api.save_network(network, tmp_path / "network")
    with mode():
        others = (network, BUILD[family](0), api.load_network(tmp_path / "network"))
        results = [run(family, other) for other in others]
    expected = outcome(family, network)[0]
    assert all(torch.equal(result, expected) and not result.requires_grad for result in results)


@families(DIFFERENTIABLE)
def test_partial_and_repeated_backward_passes_leave_nothing_behind(family):
    network, x = BUILD[family](0), given(family)
    expected, parts = outcome(family, network)[1:], trained(network)
    loss = loss_of(run(family, network, x.requires_grad_() if family in RATE else x))
    for _ in range(2):
        if family in RATE:
            grad(loss, x, retain_graph=True)
        assert_alike([grad(loss, part, retain_graph=True)[0] for part in parts], expected, 0)
    loss.backward()
    assert_alike([part.grad for part in parts], expected, 0)
    with pytest.raises(RuntimeError, match="second time"):
        loss.backward()


@families(DIFFERENTIABLE)
def test_an_edit_before_the_backward_pass_is_refused_or_changes_no_gradient(family):
    for network in twins(family):
        x, start = given(family), copy.deepcopy(network.state_dict())
        expected = outcome(family, network)[1:]
        for tensor in [*network.parameters(), *network.buffers(), *([x] if family in RATE else [])]:
            network.load_state_dict(start)
            loss = loss_of(run(family, network, x))
            tensor.detach().mul_(0.5)
            try:
                assert_alike(grad(loss, trained(network)), expected, 0)
            except RuntimeError as error:
                assert "inplace operation" in str(error)  # noqa: PT017


@families(["conductance", "lif"])
def test_spikes_that_are_edited_before_the_backward_pass_change_no_gradient(family):
    network, x = BUILD[family](0), given(family)
    expected, loss = outcome(family, network)[1:], loss_of(run(family, network, x))
    x.channels[:] = 10**9
    assert_alike(grad(loss, trained(network)), expected, 0)


@families(DIFFERENTIABLE)
def test_a_gradient_penalty_has_the_definitions_gradient(family):
    def penalised(network):
        loss = loss_of(run(family, network))
        first = grad(loss, trained(network), create_graph=True)
        return [*first, *grad(loss + sum(g.square().sum() for g in first), trained(network))]

    assert_alike(*map(penalised, twins(family)))


@families(RATE)
def test_higher_and_batched_derivatives_by_the_inputs_are_the_definitions(family):
    def derivatives(network):
        def total(x):
            return run(family, network, x).sum()

        x, functional = given(family, steps=2), torch.autograd.functional
        jacobian = functional.jacobian(lambda x: run(family, network, x), x, vectorize=True)
        return functional.hessian(total, x), functional.jvp(total, x, x)[1], jacobian

    assert_alike(*map(derivatives, twins(family)))


@families(DIFFERENTIABLE)
@pytest.mark.parametrize("mode", ["forward_ad", "jvp", "grad", "vmap"])
def test_forward_mode_and_torch_func_agree_with_backward(family, mode):
    network = BUILD[family](0)
    name, weight = next(iter(network.named_parameters()))
    weight, direction, x = weight.detach(), uniform(*weight.shape), given(family)

    def loss(weight):
        return loss_of(run(family, network, x, {name: weight}))

    def transformed():
        if mode == "forward_ad":
            with forward_ad.dual_level():
                return forward_ad.unpack_dual(loss(forward_ad.make_dual(weight, direction))).tangent
        if mode == "jvp":
            return torch.func.jvp(loss, (weight,), (direction,))[1]
        if mode == "grad":
            return (torch.func.grad(loss)(weight) * direction).sum()
        return torch.vmap(loss)(torch.stack([direction, weight]))[1]

    expected = loss(weight) if mode == "vmap" else (outcome(family, network)[1] * direction).sum()
    assert_alike([transformed()], [expected])


@families()
def test_the_memory_layout_of_inputs_and_weights_changes_nothing(family):
    network, x = BUILD[family](0), given(family)
    expected = outcome(family, network)
    for tensor in [*network.parameters(), *network.buffers()]:
        tensor.data = torch.stack([tensor.data] * 2, -1)[..., 0]
    if family in RATE:
        x = x.permute(2, 1, 0).contiguous().permute(2, 1, 0)
    else:
        x = SpikeTrains(np.asfortranarray(x.starts, "u2"), x.channels.repeat(2)[::2], x.width)
    assert_alike(outcome(family, network, x), expected, 1e-5)


@families()
@pytest.mark.parametrize("size", [{"trials": 0}, {"steps": 0}, {"inputs": INPUTS + 1}])
def test_an_empty_or_misshapen_input_is_refused(family, size):
    for network in twins(family):
        if (family, size) == ("self_gated", {"steps": 0}):  # a text may have no words
            assert torch.equal(run(family, network, given(family, **size)), torch.zeros(TRIALS, 2))
            continue
        with pytest.raises(InputError, match="4" if "inputs" in size else "empty"):
            run(family, network, given(family, **size))


@families()
def test_a_weight_of_another_shape_is_refused_or_means_the_same_on_and_off_the_kernel(family):
    def attempt(network, name, shape):
        owner, _, key = name.rpartition(".")
        module = network.get_submodule(owner)
        old = getattr(module, key)
        new = uniform(*shape).to(old)
        setattr(module, key, nn.Parameter(new) if isinstance(old, nn.Parameter) else new)
        try:
            return run(family, network)
        except (InputError, RuntimeError):
            return None
        finally:
            setattr(module, key, old)

    networks, refused = twins(family), 0
    for name, tensor in [*networks[0].named_parameters(), *networks[0].named_buffers()]:
        for axis in range(tensor.ndim):
            for size in (0, 1, tensor.shape[axis] + 40):
                shape = [*tensor.shape[:axis], size, *tensor.shape[axis + 1 :]]
                ours, defined = (attempt(network, name, shape) for network in networks)
                torch.testing.assert_close(ours, defined)
                refused += ours is None
    assert refused >= 12


@families(SPIKING)
@pytest.mark.parametrize(
    ("starts", "channels", "message"),
    [
        ([0, 1], [10**9], "channel 1000000000 is outside 0 to 2"),
        ([0, 1], [2**32], "channel 4294967296"),
        ([0, 1], [INPUTS], "channel 3"),
        ([0, 1], [-1], "channel -1"),
        ([0, 3], [1, 0, 1], "channel 1 fires twice"),
        ([0, 1], [0.5], "whole numbers"),
        ([0, 10**9], [0], "starts"),
        ([-9, 1], [0], "starts"),
        ([0, 2, 1, 2], [0, 1], "starts"),
        ([0, 1], [0, 1], "starts"),
    ],
)
def test_spike_indices_that_do_not_fit_are_named(family, starts, channels, message):
    starts = np.pad([starts], [(0, 0), (0, STEPS + 1 - len(starts))], "edge")
    for network in twins(family):
        with pytest.raises(InputError, match=message):
            run(family, network, SpikeTrains(starts, np.array(channels), INPUTS))


@families()
@pytest.mark.parametrize("value", [torch.nan, torch.inf])
def test_a_weight_that_is_not_finite_is_named_or_shows_as_in_the_definition(family, value):
    for name, _ in [*(base := BUILD[family](0)).named_parameters(), *base.named_buffers()]:
        results = []
        for network in twins(family):
            network.state_dict()[name].view(-1)[0] = value
            if family in SPIKING or name == "alpha":
                with pytest.raises(InputError, match=f"{name} has values that are NaN"):
                    run(family, network)
            else:
                results.append(run(family, network).isfinite())
        assert not results or torch.equal(*results), name


@families(RATE)
@pytest.mark.parametrize("value", [torch.nan, torch.inf])
def test_an_input_that_is_not_finite_spoils_its_own_trial_only(family, value):
    x = given(family)
    x[3, 0, 0] = value
    ours, defined = (run(family, network, x) for network in twins(family))
    assert torch.equal(ours.isfinite(), defined.isfinite())
    assert ours.select(-2, 0).isnan().any() or value == torch.inf
    assert torch.equal(ours.select(-2, 1), run(family, BUILD[family](0)).select(-2, 1))
