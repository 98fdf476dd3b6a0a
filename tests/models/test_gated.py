import itertools

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gatedloops import api
from gatedloops.analysis.stability import largest_exponent, mean_log_radius
from gatedloops.api import Architecture, GatedCircuit
from gatedloops.models import couplings

FUSED = ["vanilla", "additive", "multiplicative", "combined", "constant"]
ACTIVATIONS = list(couplings.ACTIVATIONS)


def randn(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


def structured(coupling, units, relay, **design):
    """With every kind of structure at once."""
    architecture = Architecture(
        units=units,
        feedback_units=relay,
        feedback_sparsity=0.25,
        initial_weights="uniform",
        **design,
    )
    return GatedCircuit(
        3,
        2,
        coupling,
        architecture,
        seed=1,
        alpha=torch.linspace(0.1, 1, units),
        masks={"w": randn(units, units) > -1, "coupled": randn(units, units, seed=1) > 0},
        signs={"w": randn(units).sign(), "b": torch.ones(relay)},
    )


def assert_kernel_matches(circuit, steps, trials):
    units, results = len(circuit.w), []
    for circuit.fused in (True, False):
        circuit.zero_grad()
        given = [randn(steps, trials, 3), randn(steps, trials, units), 0.3 * randn(trials, units)]
        activity = circuit(*(tensor.requires_grad_() for tensor in given))
        sum((part * randn(*part.shape, seed=i)).sum() for i, part in enumerate(activity)).backward()
        trained = [p for p in circuit.parameters() if p.requires_grad]
        results.append([*activity, *(tensor.grad for tensor in given + trained)])
        assert ("Fused" in activity.states.grad_fn.name()) == circuit.fused
    for ours, reference in zip(*results, strict=True):
        torch.testing.assert_close(
            ours, reference, rtol=0, atol=1e-4 * reference.abs().max().item() + 1e-6
        )


@pytest.mark.parametrize(
    ("coupling", "activation", "gate"), list(itertools.product(FUSED, ACTIVATIONS, ACTIVATIONS))
)
def test_kernel_matches_the_definition_for_every_coupling_activation_and_gate(
    coupling, activation, gate
):
    assert_kernel_matches(structured(coupling, 37, 20, activation=activation, gate=gate), 3, 7)


@given(
    coupling=st.sampled_from(FUSED),
    units=st.sampled_from([1, 3, 32, 70, 128]),
    relay=st.sampled_from([1, 3, 64, 200]),
    steps=st.integers(1, 40),
    trials=st.integers(1, 9),
    frozen=st.booleans(),
)
def test_kernel_matches_the_definition_at_any_size(coupling, units, relay, steps, trials, frozen):
    design = Architecture(
        units=units, feedback_units=relay, frozen_feedback=frozen, activation="tanh"
    )
    assert_kernel_matches(GatedCircuit(3, 2, coupling, design, seed=0), steps, trials)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_kernels_activations_hold_at_extremes_and_pass_nan_on(activation):
    values = torch.cat([torch.linspace(-30, 30, 601), torch.tensor([-1e30, 1e30, torch.nan])])
    circuit = GatedCircuit(
        1, 1, "vanilla", Architecture(units=1, alpha=1, activation=activation), seed=0
    )
    circuit.w.data.zero_()
    with torch.no_grad():
        _, rates = circuit.recur(values.view(1, -1, 1))
    expected = couplings.ACTIVATIONS[activation](values)
    torch.testing.assert_close(rates.flatten(), expected, rtol=2e-6, atol=3e-7, equal_nan=True)


def test_multiplicative_drive_is_the_masked_matrix_times_the_rates():
    r, h, w = randn(1, 5), randn(1, 5, seed=1), randn(5, 5, seed=2)
    torch.testing.assert_close(couplings.multiplicative(r, h, w)[0], (w * (h.T @ h)) @ r[0])


def test_structure_holds_after_training():
    circuit = structured("multiplicative", 12, 8, frozen_feedback=True)
    before, optimiser = circuit.weights(), torch.optim.Adam(circuit.parameters(), 0.5)
    for _ in range(5):
        optimiser.zero_grad()
        circuit(randn(6, 2, 3)).outputs.sum().backward()
        optimiser.step()
    w = circuit.matrix("w")
    assert not torch.equal(circuit.weights().coupled, before.coupled)
    assert (w * circuit.w_signs >= 0).all()
    assert torch.equal(w != 0, circuit.w_mask > 0)
    assert torch.equal(circuit.matrix("a"), before.a)
    assert (before.a == 0).sum() == before.a.numel() / 4


def test_an_edit_to_a_mask_takes_effect_however_it_is_made_but_the_callers_is_not_shared():
    mask, design = torch.zeros(8, 8), Architecture(units=8, feedback_units=4)
    circuit = GatedCircuit(1, 1, "vanilla", design, seed=0, masks={"w": mask})
    x = torch.ones(3, 1, 1)
    mask.fill_(1)
    assert circuit(x).outputs.sum().item() == pytest.approx(0.3562, abs=1e-4)
    circuit.w_mask.data.fill_(1)
    assert circuit(x).outputs.sum().item() == pytest.approx(0.4406, abs=1e-4)


def test_higher_derivatives_pass_through_a_state_that_an_earlier_call_left():
    circuit, results = structured("multiplicative", 6, 4, activation="tanh"), []
    for circuit.fused in (True, False):
        first = circuit(randn(3, 2, 3))
        second = circuit(randn(3, 2, 3), initial=first.states[-1])
        (slope,) = torch.autograd.grad(second.outputs.sum(), circuit.w, create_graph=True)
        results.append([slope, *torch.autograd.grad(slope.square().sum(), circuit.a)])
    torch.testing.assert_close(*results, atol=1e-5, rtol=1e-3)


def test_arms_share_their_initial_weights():
    a, b = (GatedCircuit(3, 2, coupling, seed=4) for coupling in ("additive", "multiplicative"))
    torch.testing.assert_close(a.state_dict(), b.state_dict(), rtol=0, atol=0)
    assert a.w.std().item() == pytest.approx((2 / 128) ** 0.5, rel=0.03)


@pytest.mark.parametrize("coupling", FUSED)
@pytest.mark.parametrize(
    ("activation", "gate"), list(zip(ACTIVATIONS, np.roll(ACTIVATIONS, 1), strict=True))
)
def test_the_analytic_jacobian_is_autograds(coupling, activation, gate):
    circuit = structured(coupling, 6, 4, activation=activation, gate=str(gate)).double()
    x, drive = randn(2, 6).double(), torch.zeros(1, 1, 6, dtype=torch.float64)
    expected = [
        torch.autograd.functional.jacobian(lambda x: circuit.recur(drive, x)[0][0, 0], point)
        for point in x
    ]
    torch.testing.assert_close(api.step_jacobian(circuit, x), torch.stack(expected))


def test_only_the_qr_exponent_sees_that_stretches_cancel():
    stretch = torch.diag(torch.tensor([2.0, 0.5], dtype=torch.float64))
    alternating = torch.stack([stretch, stretch.inverse()] * 10)[:, None]
    assert mean_log_radius(alternating) == pytest.approx(np.log(2))
    assert largest_exponent(alternating) == pytest.approx(0)
    assert largest_exponent(stretch.flip(0, 1).expand(20, 1, 2, 2)) == pytest.approx(np.log(2))


def test_a_saved_circuit_behaves_as_before_and_a_custom_one_asks_for_its_function(tmp_path):
    path, x = tmp_path / "circuit.safetensors", randn(5, 2, 3)
    api.save_gated(circuit := structured("combined", 9, 4), path)
    assert torch.equal(api.load_gated(path)(x).outputs, circuit(x).outputs)
    api.save_gated(circuit := structured(couplings.shuffled, 9, 4), path)
    with pytest.raises(api.InputError, match="custom coupling"):
        api.load_gated(path)
    assert torch.equal(api.load_gated(path, couplings.shuffled)(x).outputs, circuit(x).outputs)
