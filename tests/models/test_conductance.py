import copy
import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gatedloops import api
from gatedloops.analysis.spectra import largest_peak, spectrum
from gatedloops.api import ConductanceNetwork, SpikeTrains
from gatedloops.models.conductance import membrane
from gatedloops.models.conductance.network import Replay


def make(n_e=40, n_i=10, strength=0.0, damping=1000, outputs=10, score="voltage", **circuit):
    settings = api.settings("ping")
    circuit = settings.circuit.model_copy(
        update={
            "inputs": 60,
            "input_sparsity": 0.5,
            "duration_ms": 25.0,
            "excitatory": settings.circuit.excitatory.model_copy(update={"count": n_e}),
            "inhibitory": settings.circuit.inhibitory.model_copy(update={"count": n_i}),
            **circuit,
        }
    )
    readout = settings.readout.model_copy(
        update={"gradient_damping": damping, "outputs": outputs, "score": score}
    )
    return ConductanceNetwork(circuit, readout, seed=n_e, loop_strength=strength)


def drive(network, rate_hz=150, presentations=2):
    rates = np.full((presentations, network.circuit.inputs), rate_hz)
    return network.encode(rates, np.random.default_rng(1))


def both(network, compute):
    results = []
    for network.fused in (True, False):
        results.append(compute())
    return results


def gradients(network, spikes):
    network.zero_grad()
    scores, e_rate, i_rate = network(spikes)
    weights = torch.randn(scores.shape, generator=torch.Generator().manual_seed(0))
    ((scores * weights).sum() + 0.01 * e_rate.sum() + 0.003 * i_rate.sum()).backward()
    return scores.detach(), e_rate.detach(), *(w.grad for w in network.parameters())


def error(ours, reference):
    return float((ours - reference).norm() / reference.norm())


SIZES = [(1, 1), (31, 5), (64, 32), (200, 50), (1100, 70)]


@pytest.mark.parametrize("strength", [0, 1])
@pytest.mark.parametrize(("n_e", "n_i"), SIZES)
def test_kernel_has_the_spikes_and_traces_of_the_definition(n_e, n_i, strength):
    network = make(n_e, n_i, strength)
    spikes = drive(network)
    fused, defined = both(network, lambda: network.record(spikes, traces=True))
    assert defined[0].spikes.any()
    assert defined[1].spikes.any() == bool(strength)
    for ours, reference in zip(fused, defined, strict=True):
        np.testing.assert_array_equal(ours.spikes, reference.spikes)
        np.testing.assert_allclose(ours.v, reference.v, atol=2e-3)
        np.testing.assert_allclose(ours.g_e, reference.g_e, rtol=1e-4, atol=1e-7)
        np.testing.assert_allclose(ours.g_i, reference.g_i, rtol=1e-4, atol=1e-7)


@pytest.mark.parametrize("damping", [1, 1000])
@pytest.mark.parametrize("strength", [0, 1])
@pytest.mark.parametrize(("n_e", "n_i"), SIZES)
def test_kernel_has_the_gradients_of_the_definition_for_a_uniform_loop(n_e, n_i, strength, damping):
    network = make(n_e, n_i, strength, damping)
    for weight in (network.w_ei, network.w_ie):
        weight.fill_(weight.mean())
    spikes = drive(network)
    fused, defined = both(network, lambda: gradients(network, spikes))
    assert max(map(error, fused, defined)) < 1e-3


@given(
    steps=st.integers(1, 100),
    dt_ms=st.sampled_from([0.05, 0.1, 0.3, 0.6, 1.0]),
    input_mean_us=st.sampled_from([3, 30, 3000]),
    reversal=st.sampled_from([0, 10]),
    reset_mv=st.sampled_from([-65, -70]),
    outputs=st.sampled_from([1, 10, 32]),
)
def test_kernel_matches_at_any_step_length_and_conductance(steps, dt_ms, reversal, **others):
    network = make(
        duration_ms=steps * dt_ms, dt_ms=dt_ms, excitatory_reversal_mv=reversal, **others
    )
    spikes = drive(network, 400)
    for ours, reference in zip(*both(network, lambda: gradients(network, spikes)), strict=True):
        torch.testing.assert_close(
            ours, reference, rtol=0, atol=2e-3 * reference.abs().max() + 1e-7
        )


@pytest.mark.parametrize(("tau_gaba_ms", "most"), [(6, 2e-3), (27, 1e-2)])
def test_the_loops_mean_barely_changes_the_gradient_at_the_published_size(tau_gaba_ms, most):
    # An eighth of the input channels, with as many onto each cell.
    circuit = {"inputs": 98, "input_sparsity": 0.6, "duration_ms": 200.0}
    network = make(1024, 256, 1.0, tau_gaba_ms=tau_gaba_ms, **circuit)
    spikes = drive(network, 25, presentations=1)
    fused, defined = both(network, lambda: gradients(network, spikes))
    assert defined[1] > 30 / tau_gaba_ms
    assert error(fused[2], defined[2]) < most


@pytest.mark.parametrize("damping", [1, 1000])
@pytest.mark.parametrize("change", ["uneven", "trainable"])
@pytest.mark.parametrize(("n_e", "n_i"), SIZES[1:])
def test_a_loop_that_its_mean_cannot_stand_for_gets_exact_gradients(n_e, n_i, change, damping):
    network = make(n_e, n_i, 0.5, damping)
    network.w_ie[:, ::2] *= 0.1
    if change == "trainable":
        network.unfreeze_loop()
        network.loop_strength = 2
    spikes = drive(network)
    fused, defined = both(network, lambda: gradients(network, spikes))
    assert len(fused) == (6 if change == "trainable" else 4)
    assert max(map(error, fused, defined)) < 1e-3


def test_a_trainable_loop_gets_exact_gradients_across_groups_of_presentations():
    network = make(strength=1.0, duration_ms=7.1)
    network.unfreeze_loop()
    spikes = drive(network, 600, presentations=35)
    fused, defined = both(network, lambda: gradients(network, spikes))
    assert max(map(error, fused, defined)) < 1e-3


def test_a_trainable_loop_of_zeros_gets_exact_gradients():
    network = make(damping=1)
    network.unfreeze_loop()
    spikes = drive(network)
    (*fused, d_ie), (*defined, expected) = both(network, lambda: gradients(network, spikes))
    assert max(map(error, fused, defined)) < 1e-3
    assert torch.equal(d_ie, expected)


@pytest.mark.parametrize("strength", [0, 1])
def test_kernel_has_room_for_cells_that_fire_as_often_as_they_can(strength):
    network = make(64, 32, strength, input_mean_us=1e6, inhibition_ratio=0.001, dt_ms=1.0)
    network.w_ei.mul_(1000)
    spikes = drive(network, 1000, presentations=3)
    fused, defined = both(network, lambda: network.fired(spikes))
    assert (fused[0].counts() == 25).all()
    for ours, reference in zip(fused, defined, strict=True):
        np.testing.assert_array_equal(ours.dense(), reference.dense())


@pytest.mark.parametrize("change", ["tonic", "replay", "counted"])
def test_kernel_matches_under_tonic_or_replayed_inhibition_and_with_counted_scores(change):
    network = make(70, 40, score="spikes" if change == "counted" else "voltage")
    spikes = drive(network)
    unchanged = make(70, 40)(spikes)
    if change == "tonic":
        network.tonic_us = 0.1
    if change == "replay":
        network.loop_strength = 0.2
        inhibitory = SpikeTrains.draw(np.full((2, 40), 0.05), 250, np.random.default_rng(0))
        spikes = Replay(spikes, inhibitory)
    fused, defined = both(network, lambda: gradients(network, spikes))
    assert max(map(error, fused, defined)) < 1e-3
    assert error(fused[0], unchanged.scores.detach()) > 0.1


@pytest.mark.parametrize("fused", [True, False])
def test_replaying_the_loops_own_spikes_changes_nothing(fused):
    network = make(strength=1.0)
    network.fused, spikes = fused, drive(network)
    inhibitory = network.fired(spikes)[1]
    assert inhibitory.counts().any()
    for ours, closed in zip(network(Replay(spikes, inhibitory)), network(spikes), strict=True):
        assert torch.equal(ours, closed)


def test_a_subclass_that_changes_the_step_is_not_run_on_the_kernel():
    class Deaf(ConductanceNetwork):
        def step(self, state, x):
            return super().step(state, 0 * x)

    network = make()
    assert network(drive(network)).e_rate_hz.all()
    assert not Deaf(network.circuit, network.readout, seed=0)(drive(network)).e_rate_hz.any()


@pytest.mark.parametrize(
    ("degree", "extent"), [(2, membrane.QUADRATIC_RANGE), (4, membrane.QUARTIC_RANGE)]
)
@pytest.mark.parametrize("dt_over_capacitance", [0.01, 0.1, 2.0])
def test_polynomials_give_the_step_gain_to_single_precision(degree, extent, dt_over_capacitance):
    limit, coefficients = membrane.fit_gain(dt_over_capacitance, degree, extent)
    g = np.linspace(1e-9, float(limit), 1000)
    exact = -np.expm1(-g * dt_over_capacitance) / g
    np.testing.assert_allclose(np.polyval(coefficients[::-1], g), exact, rtol=3e-7)


@pytest.mark.parametrize("fused", [True, False])
def test_cell_under_constant_conductance_fires_at_the_analytic_interval(fused):
    network = make(1, 1, inputs=1, duration_ms=150.0)
    network.fused, g_e = fused, 0.04
    network.w_in.data.fill_(g_e * (1 - math.exp(-0.1 / 2)))
    e, _ = network.record(SpikeTrains.from_dense(np.ones((1, 1500, 1))))
    v_infinity = 0.05 * -65 / (0.05 + g_e)
    rise_ms = math.log((v_infinity + 65) / (v_infinity + 50)) / (0.05 + g_e)
    assert np.diff(np.flatnonzero(e.spikes))[-1] == 11 + math.ceil(rise_ms / 0.1)


@pytest.mark.parametrize(
    ("strength", "rate_hz", "published"), [(0, 5, (23.86, 0)), (1.5, 45, (8.43, 75.10))]
)
def test_exp023_gives_the_published_numbers_on_the_original_random_streams(
    strength, rate_hz, published
):
    circuit = api.settings("exp023").circuit
    uniforms = torch.rand(4000, 1024, generator=torch.Generator().manual_seed(42))
    spikes = SpikeTrains.from_dense((uniforms < rate_hz * 1e-4)[None])
    e, i = ConductanceNetwork(circuit, seed=42, loop_strength=strength).record(spikes)
    assert [cells.spikes.sum(1).mean() / 0.4 for cells in (e, i)] == pytest.approx(
        published, rel=2e-3
    )
    if strength:
        peak = largest_peak(*spectrum(e.spikes[0].mean(1), 0.1), (5, 150))
        assert peak == pytest.approx(55.85, rel=2e-3)


def test_a_presentation_does_not_depend_on_its_neighbours():
    network = make(strength=1.0)
    spikes = drive(network, presentations=3)
    alone = SpikeTrains.from_dense(spikes.dense()[2:])
    assert torch.equal(network(spikes).scores[2:], network(alone).scores)


def test_input_weights_that_start_at_zero_get_a_gradient():
    network = make()
    assert gradients(network, drive(network))[2][network.w_in == 0].all()


def test_a_state_dict_carries_the_loops_strength_unless_it_has_the_matrices_alone():
    source, target = make(strength=1.5), make(strength=0.25)
    source.tonic_us, spikes = 0.1, drive(source)
    view = copy.copy(target)
    target.load_state_dict({k: v for k, v in source.state_dict().items() if k.startswith("w_")})
    assert (target.loop_strength, target.tonic_us) == (0.25, 0)
    torch.nn.Sequential(target).load_state_dict(torch.nn.Sequential(source).state_dict())
    assert (target.loop_strength, target.tonic_us, view.loop_strength) == (1.5, 0.1, 0.25)
    assert torch.equal(target(spikes).scores, source(spikes).scores)


def test_negative_conductances_and_a_learned_strength_get_the_definition():
    network = make(strength=1.0, duration_ms=10.0)
    spikes = drive(network, 400)
    network.w_in.data[::2] -= 0.02
    assert torch.equal(*both(network, lambda: network(spikes).scores))
    network.constrain()
    network.fused, network.loop_strength = True, torch.nn.Parameter(torch.ones(()))
    assert torch.autograd.grad(network(spikes).e_rate_hz.sum(), network.loop_strength)[0] != 0


def test_a_replay_is_checked_like_the_input():
    network = make(strength=1.0)
    inhibitory = SpikeTrains.from_dense(np.ones((2, 250, 10)))
    inhibitory.channels[-1] = 10
    with pytest.raises(api.InputError, match="channel 10 is outside"):
        network(Replay(drive(network), inhibitory))


def test_spikes_of_the_wrong_shape_are_refused():
    with pytest.raises(ValueError, match="250 steps of 60 channels"):
        make()(SpikeTrains.from_dense(np.zeros((1, 250, 61))))
