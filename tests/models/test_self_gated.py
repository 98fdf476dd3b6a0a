import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.api import Coincidence, Reader, SelfGatedRnn, Sequences
from gatedloops.studies.sequences.classifiers import GruReader, MeanOfInputs

GATES = [None, *(Coincidence(decay=d, gain=g) for d, g in [(0, 1), (0.5, 0.5), (0.95, 0.05)])]


def noise(*shape, seed=0):
    return 0.4 * torch.randn(shape, generator=torch.Generator().manual_seed(seed))


@given(
    st.sampled_from(GATES),
    st.sampled_from(["relu", "retanh", "tanh", "sigmoid"]),
    st.sampled_from(["mean", "last"]),
    st.integers(1, 70),
    st.lists(st.integers(0, 20), min_size=1, max_size=5),
    st.integers(0, 99),
)
def test_kernel_matches_the_definition_in_outputs_and_gradients(
    gate, activation, readout, units, lengths, seed
):
    design = Reader(units=units, activation=activation, readout=readout, alpha=0.3)
    assert_kernel_matches(gate, design, lengths, seed)


@pytest.mark.parametrize("gate", GATES[1:])
@pytest.mark.parametrize("activation", ["retanh", "sigmoid"])
def test_the_gradient_is_right_across_the_stretches_in_which_m_is_recomputed(gate, activation):
    lengths = [97, 31, 32, 33, 0, 36, 37, 64, 65, 130]
    assert_kernel_matches(gate, Reader(units=40, activation=activation), lengths, 0, 2e-5)


def assert_kernel_matches(gate, design, lengths, seed, tolerance=1e-3):
    rows = np.random.default_rng(seed).integers(9, size=sum(lengths))
    results = []
    for fused in (True, False):
        network = SelfGatedRnn(5, 3, gate, design, seed=seed, fused=fused)
        vectors = noise(9, 5, seed=seed).requires_grad_()
        outputs = network(Sequences(vectors, rows, np.append(0, np.cumsum(lengths))))
        loss, wanted = (outputs * noise(*outputs.shape)).sum(), [vectors, *network.parameters()]
        results.append([outputs, *torch.autograd.grad(loss, wanted, materialize_grads=True)])
    for ours, theirs in zip(*results, strict=True):
        assert (ours - theirs).norm() <= tolerance * theirs.norm() + 1e-6


def test_one_unit_follows_the_papers_equations():
    network = SelfGatedRnn(
        1, 1, GATES[2], Reader(units=1, activation="relu", alpha=0.5, readout="last"), seed=0
    )
    for weight, value in [(network.w, 2), (network.w_in, 1), (network.w_out, 1)]:
        weight.data.fill_(value)
    x = m = 0
    for u in (2, 1, 0):
        m = 0.5 * m + 0.5 * x * x
        x += 0.5 * (-x + 2 * m * x + u)
    inputs = Sequences.from_padded(torch.tensor([2.0, 1, 0]).view(3, 1, 1))
    assert network(inputs).item() == pytest.approx(x)
    with torch.no_grad():
        assert network(inputs).item() == pytest.approx(x)


@pytest.mark.parametrize("readout", ["mean", "last"])
@pytest.mark.parametrize("kind", ["kernel", "torch", "vanilla", "gru", "mean"])
def test_padding_and_neighbours_do_not_change_a_sequences_result(kind, readout):
    design = Reader(units=20, readout=readout)
    network = SelfGatedRnn(
        4, 3, None if kind == "vanilla" else GATES[2], design, seed=0, fused=kind != "torch"
    )
    network = {"gru": GruReader(4, 3, design, 0), "mean": MeanOfInputs(4, 3)}.get(kind, network)
    inputs, lengths = noise(30, 4, 4), [30, 7, 0, 12]
    inputs[12:, 1:] = torch.nan
    together = network(Sequences.from_padded(inputs, lengths))
    for trial, length in enumerate(lengths):
        alone = network(Sequences.from_padded(inputs[:length, trial, None]))
        torch.testing.assert_close(together[trial], alone[0])


def test_taking_sequences_keeps_their_vectors_and_no_others():
    whole = Sequences(noise(6, 2), np.array([5, 1, 1, 3, 0, 5]), np.array([0, 2, 4, 4, 6]))
    taken = whole.take(np.array([3, 2, 0]))
    assert (taken.lengths.tolist(), len(taken.vectors)) == ([2, 0, 2], 3)
    assert torch.equal(taken.vectors[taken.rows], whole.vectors[[0, 5, 5, 1]])


@pytest.mark.parametrize("fused", [True, False])
def test_no_matrix_is_kept_for_every_trial_and_step(fused):
    network, saved = SelfGatedRnn(4, 2, GATES[2], Reader(units=64), seed=0, fused=fused), []
    with torch.autograd.graph.saved_tensors_hooks(
        lambda t: saved.append(t.numel()) or t, lambda t: t
    ):
        network(Sequences.from_padded(noise(80, 8, 4)))
    assert 0 < sum(saved) < 8 * 80 * 64 * 64 / 4


def test_rows_outside_the_vectors_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        SelfGatedRnn(2, 2, None, seed=0)(Sequences(noise(3, 2), np.array([3]), np.array([0, 1])))
    with pytest.raises(ValueError, match="length from 0 to 3"):
        Sequences.from_padded(noise(3, 1, 2), [4])
