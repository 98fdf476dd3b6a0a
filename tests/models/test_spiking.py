import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.models.architecture import Coincidence
from gatedloops.models.competitive.network import CompetitiveNetwork
from gatedloops.models.lif.network import LifNetwork
from gatedloops.models.spiking import LifCell, Stdp
from gatedloops.pipeline.config import study
from gatedloops.simd.events import SpikeTrains

COUPLINGS = [None, *(Coincidence(decay=d, gain=g) for d, g in [(0, 1), (0, 0.3), (0.5, 0.5)])]
RULE = Stdp(
    potentiation=0.02,
    depression=0.01,
    trace_ms=10,
    pre_increment=0.1,
    post_increment=0.05,
    recurrent=True,
    bounds=None,
)


def trains(trials, steps, inputs, chance=0.2, seed=0):
    return SpikeTrains.draw(np.full((trials, inputs), chance), steps, np.random.default_rng(seed))


def twins(kind, *arguments, **options):
    return [kind(*arguments, **options, fused=fused) for fused in (True, False)]


def competition(**changes):
    design = study("spiking", "paper").mnist_stdp.cells
    return design.model_copy(update={"weight_sum": 15, **changes})


@given(
    st.sampled_from(COUPLINGS),
    st.integers(1, 70),
    st.integers(1, 11),
    st.integers(1, 25),
    st.sampled_from([1, 100]),
    st.integers(0, 99),
)
def test_lif_kernel_and_definition_match_norse_in_spikes_and_gradients(
    coupling, units, trials, steps, slope, seed
):
    inputs = trains(trials, steps, 37, seed=seed)
    weights = torch.randn(trials, units, generator=torch.Generator().manual_seed(seed))
    given = (37, units, coupling, LifCell(surrogate_slope=slope))
    norse = pytest.importorskip("benchmarks.norse_layer").NorseLayer(*given, seed=seed)
    for network in twins(LifNetwork, *given, seed=seed):
        assert torch.equal(network.spikes(inputs), norse.spikes(inputs))
        ours, theirs = (
            torch.autograd.grad((n(inputs) * weights).sum(), [n.w_in, n.w])
            for n in (network, norse)
        )
        for a, b in zip(ours, theirs, strict=True):
            assert (a - b).norm() <= 1e-3 * b.norm() + 1e-7


@pytest.mark.parametrize("slope", [1, 100])
@pytest.mark.parametrize("fused", [True, False])
def test_surrogate_gradient_has_its_closed_form(slope, fused):
    network = LifNetwork(1, 1, cell=LifCell(surrogate_slope=slope), seed=0, fused=fused)
    network.w_in.data.fill_(4)
    network(SpikeTrains.from_dense([[[1]]])).sum().backward()
    assert network.w_in.grad.item() == pytest.approx(0.05 / (1 + slope * 0.3) ** 2, rel=1e-5)


def test_gated_input_is_the_papers_equation_with_an_untransposed_w():
    network = LifNetwork(2, 5, COUPLINGS[3], seed=0)
    first, second = torch.tensor([[1.0, 1, 0, 1, 0]]), torch.tensor([[0.0, 1, 1, 0, 0]])
    received, _ = network.recurrent_input(
        second, network.w, network.recurrent_input(first, network.w, None)[1]
    )
    gate = 0.25 * first.T @ first + 0.5 * second.T @ second
    torch.testing.assert_close(received, second @ (network.w * gate))


@pytest.mark.parametrize("coupling", COUPLINGS)
def test_a_trial_does_not_depend_on_the_trials_before_it(coupling):
    network, inputs = LifNetwork(20, 40, coupling, seed=0), trains(6, 30, 20)
    together = network.spikes(inputs)
    assert together.float().mean() > 0.02
    assert torch.equal(network.spikes(inputs.take(np.array([4, 1]))), together[[4, 1]])


@pytest.mark.parametrize("coupling", COUPLINGS)
@pytest.mark.parametrize("changes", [{}, {"bounds": (0.01, 0.3)}, {"recurrent": False}])
def test_lif_kernel_matches_the_definition_under_stdp(coupling, changes):
    ours, theirs = twins(LifNetwork, 20, 35, coupling, seed=1)
    start, inputs, rule = ours.w_in.clone(), trains(4, 30, 20), RULE.model_copy(update=changes)
    assert torch.equal(ours.learn(inputs, rule), theirs.learn(inputs, rule))
    assert (ours.w_in - start).abs().max() > 0.01
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


def test_stdp_potentiates_by_the_trace_of_an_earlier_input():
    network = LifNetwork(2, 1, seed=0)
    network.w_in.data = torch.tensor([[0.0], [11.0]])
    network.learn(SpikeTrains.from_dense([[[1, 0], [0, 0], [0, 1]]]), RULE)
    expected = [0.02 * 0.1 * np.exp(-2 / 10), 11 + 0.02 * 0.1 - 0.01 * 0.05]
    np.testing.assert_allclose(network.w_in.detach()[:, 0], expected, rtol=1e-5)


@pytest.mark.parametrize("coupling", COUPLINGS[::3])
@pytest.mark.parametrize("recurrent", [False, True])
@pytest.mark.parametrize("refractory", [0, 5])
def test_competitive_kernel_matches_the_definition(coupling, recurrent, refractory):
    cells = competition().excitatory.model_copy(update={"refractory_ms": refractory})
    design = competition(excitatory=cells, inhibition_mv=0.5)
    rule = RULE.model_copy(update={"bounds": (0.05, 0.6), "recurrent": recurrent})
    ours, theirs = twins(CompetitiveNetwork, 50, 37, coupling, design, seed=0)
    for phase in (rule, None):
        a, b = (n(trains(4, 60, 50), np.random.default_rng(0), phase) for n in (ours, theirs))
        assert torch.equal(a, b)
        assert len(a.unique()) > 10
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


def test_competitive_cells_wait_out_their_refractory_period_and_testing_changes_nothing():
    network = CompetitiveNetwork(1, 1, None, competition(), seed=0)
    network.w_in.fill_(20)
    winners = network(trains(1, 14, 1, chance=1), np.random.default_rng(0))
    assert (winners[0] == 0).nonzero()[:, 0].tolist() == [0, 6, 12]
    assert network.w_in.item() == 20
    assert network.raised.item() == 0


def test_one_spike_a_step_leaves_a_coupled_network_no_recurrence():
    def winners(coupling, recurrent):
        design = competition(inhibition_mv=0.5)
        network = CompetitiveNetwork(50, 37, coupling, design, seed=0, recurrent=recurrent)
        return network(trains(5, 100, 50), np.random.default_rng(0))

    assert torch.equal(winners(COUPLINGS[3], True), winners(None, False))
    assert not torch.equal(winners(None, True), winners(None, False))


def test_trains_of_another_width_are_refused():
    with pytest.raises(ValueError, match="20 inputs, not 21"):
        LifNetwork(20, 4, seed=0)(trains(1, 5, 21))
