"""The gated circuit's run without autograd, against its definition."""

import numpy as np
import pytest
import torch

from gatedloops import api
from gatedloops.api import Architecture, GatedCircuit, InputError
from gatedloops.models.noise import Noise
from gatedloops.studies.pulvinar.circuit import build
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.descent import Descent
from gatedloops.training.loop import fit
from gatedloops.training.losses import CrossEntropy, SquaredError, score
from gatedloops.training.optimiser import Adam
from gatedloops.training.trial_kernel import Drill

COUPLINGS = ["vanilla", "additive", "multiplicative", "combined", "constant"]


def randn(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


def assert_direct_matches(circuit, *sizes, noisy=True):
    trained = [p for p in circuit.parameters() if p.requires_grad]
    run, circuit.fused = circuit.direct(), False
    for steps, trials in sizes:
        for seed, parameter in enumerate(circuit.parameters()):
            parameter.data = parameter + 0.01 * randn(*parameter.shape, seed=seed)
            parameter.grad = torch.ones_like(parameter)
        inputs = randn(steps, trials, circuit.w_in.shape[1])
        noise = randn(steps, trials, len(circuit.w)) if noisy else None
        expected = circuit(inputs, noise).outputs
        by_outputs = randn(*expected.shape, seed=1)
        given = (inputs.numpy(), noise.numpy() if noisy else None)
        untaped, outputs = run.forward(*given, taped=False), run.forward(*given)
        run.backward(inputs.numpy(), by_outputs.numpy())
        np.testing.assert_array_equal(untaped, outputs)
        found = [torch.from_numpy(outputs), *(p.grad - 1 for p in trained)]
        wanted = [expected, *torch.autograd.grad(expected, trained, by_outputs)]
        for ours, reference in zip(found, wanted, strict=True):
            assert (ours - reference).abs().max() <= 1e-4 * reference.abs().max() + 1e-6
    assert all((p.grad == 1).all() for p in circuit.parameters() if not p.requires_grad)


@pytest.mark.parametrize("coupling", COUPLINGS)
@pytest.mark.parametrize(("units", "relay"), [(3, 3), (4, 1), (4, 5), (70, 20), (128, 160)])
def test_it_follows_changing_weights_and_numbers_of_steps_and_trials(coupling, units, relay):
    design = Architecture(units=units, feedback_units=relay, initial_weights="uniform")
    circuit = GatedCircuit(5, 3, coupling, design, seed=0)
    assert_direct_matches(circuit, (4, 7), (40, 7), (3, 7), (2, 1), (2, 130))


@pytest.mark.parametrize("coupling", COUPLINGS)
def test_it_keeps_to_masks_and_signs_and_leaves_frozen_weights(coupling):
    shapes = {"w": (40, 40), "coupled": (40, 40), "w_in": (40, 33), "w_out": (34, 40)}
    circuit = GatedCircuit(
        33,
        34,
        coupling,
        Architecture(units=40, feedback_units=9, feedback_sparsity=0.3, activation="tanh"),
        seed=0,
        alpha=torch.linspace(0.1, 1, 40),
        masks={name: randn(*shapes[name], seed=k) > -0.5 for k, name in enumerate(shapes)},
        signs={"w": randn(40).sign(), "b": torch.ones(9), "w_out": -torch.ones(40)},
    )
    for frozen in (circuit.a, circuit.w_in, circuit.output_bias):
        frozen.requires_grad_(False)
    assert_direct_matches(circuit, (5, 3), (5, 3), noisy=False)


@pytest.mark.parametrize("coupling", COUPLINGS)
def test_a_narrow_circuit_keeps_to_its_structure_and_its_time_constants(coupling):
    circuit = GatedCircuit(
        9,
        4,
        coupling,
        Architecture(units=4, feedback_units=2, activation="softplus"),
        seed=0,
        alpha=torch.linspace(0.1, 1, 4),
        masks={"w": torch.ones(4, 4).triu(1), "coupled": randn(4, 4) > 0},
        signs={"w": randn(4).sign()},
    )
    assert_direct_matches(circuit, (5, 3), (30, 8), (5, 17))


@pytest.mark.parametrize("coupling", COUPLINGS[:3])
def test_it_skips_the_empty_blocks_of_the_three_area_circuit(coupling):
    condition = api.settings("pulvinar").condition(coupling, units=150)
    assert_direct_matches(build(condition, 0), (9, 16), (9, 16))


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize("signed", [False, True])
def test_it_lists_the_entries_of_a_gated_matrix_that_has_few(signed, frozen):
    circuit = GatedCircuit(
        5,
        3,
        "combined",
        Architecture(units=75, feedback_units=9, activation="tanh"),
        seed=0,
        masks={"coupled": randn(75, 75) > 1.2},
        signs={"w": randn(75).sign()} if signed else {},
    )
    circuit.w.requires_grad_(not frozen)
    assert circuit.direct().start(1, 1).links.listing.forward.height == 75
    assert_direct_matches(circuit, (5, 3), (9, 37), (4, 32))


def test_there_is_none_where_the_kernels_would_compute_something_else():
    class Doubled(GatedCircuit):
        def drive(self, inputs, noise):
            return 2 * super().drive(inputs, noise)

    assert Doubled(1, 1, seed=0).direct() is None
    assert GatedCircuit(1, 1, "shuffled", seed=0).direct() is None
    assert GatedCircuit(1, 1, seed=0, fused=False).direct() is None
    assert GatedCircuit(1, 1, seed=0).double().direct() is None


def test_it_refuses_arrays_that_the_kernels_cannot_take():
    run, inputs = GatedCircuit(2, 1, seed=0).direct(), np.ones((4, 3, 2), "f4")
    for bad in (inputs[..., :1], inputs.astype(float), inputs[::2], inputs[:0]):
        with pytest.raises(InputError, match="inputs"):
            run.forward(bad)
    with pytest.raises(InputError, match="noise"):
        run.forward(inputs, inputs)
    outputs = run.forward(inputs, taped=False)
    with pytest.raises(InputError, match="taped"):
        run.backward(inputs, outputs)


@pytest.mark.parametrize("loss", [SquaredError(randn(6, 1, 3).abs()), CrossEntropy(slice(2, 5))])
def test_a_losss_kernel_gives_its_value_and_autograds_slopes(loss):
    outputs, targets = (40 * randn(6, 4, 3)).requires_grad_(), randn(6, 4, 3, seed=1).abs()
    slopes = np.zeros(outputs.shape, np.float32)
    value = score(loss.terms(6, 3), outputs.detach().numpy(), targets.numpy(), slopes)
    (expected := loss(outputs, targets)).backward()
    assert value == pytest.approx(expected.item(), rel=1e-5)
    torch.testing.assert_close(torch.from_numpy(slopes), outputs.grad)


@pytest.mark.parametrize("loss", ["squared_error", "weighted_error", "cross_entropy"])
def test_training_takes_the_same_course_as_under_autograd(loss):
    changes = {"loss": loss, "criterion": {"max_updates": 6, "trials": 40}}
    condition, histories = api.settings("cognitive").condition("mante", "combined", changes), []
    for fused in (True, False):
        learner = CognitiveLearner(condition, 0, torch.device("cpu"))
        learner.network.fused = fused
        histories.append(fit(learner, condition.optimiser).history)
        assert (learner.direct is not None) == fused
    for ours, reference in zip(*histories, strict=True):
        assert ours == pytest.approx(reference, rel=1e-3)


@pytest.mark.parametrize("units", [3, 40])
@pytest.mark.parametrize("overflowing", [[], [0], [1, 2], [3]])
def test_many_updates_in_a_call_are_those_of_autograd_through_any_overflow(units, overflowing):
    design, loss = (
        Architecture(units=units, feedback_units=units),
        SquaredError(torch.ones(2, 1, 3)),
    )
    circuits = ours, theirs = [GatedCircuit(2, 3, "combined", design, seed=0) for _ in "ab"]
    settings, theirs.fused = Adam(batch_size=5, learning_rate=0.01, clip_norm=1), False
    descents = [Descent(each, settings, {each.w: 0.1}) for each in circuits]
    inputs, targets = randn(6, 17, 2), randn(2, 17, 3, seed=1)
    targets[0, [5 * update for update in overflowing]] = torch.inf
    first, second = (Noise(np.random.default_rng(0)) for _ in "ab")
    drill = Drill(ours.direct(), loss)
    found = drill.descend(descents[0], inputs.numpy(), targets.numpy(), 5, first)
    expected = [
        descents[1].update(loss(theirs(x, second.draw(6, x.shape[1], units)).outputs[-2:], y))
        for x, y in zip(inputs.split(5, 1), targets.split(5, 1), strict=True)
    ]
    assert np.flatnonzero(np.isnan(found)).tolist() == overflowing
    np.testing.assert_allclose(found, expected, rtol=1e-4)
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict(), rtol=0, atol=1e-4)
