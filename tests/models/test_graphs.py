"""Which calls are recorded. test_gpu.py checks the recordings themselves."""

from collections import deque

import pytest
import torch
from torch.nn.utils import prune

from gatedloops.models import graphs
from gatedloops.models.fusion import Pass
from tests.models.test_gpu import conductance


@pytest.fixture
def recorded(monkeypatch):
    """The length of each recording's input."""
    lengths = []

    class Recording:
        def __init__(self, define, tensors, taping):
            lengths.append(len(tensors[0]))
            self.simulate = lambda taped, *given: Pass(define(*given), None)

    monkeypatch.setattr(graphs, "_Recording", Recording)
    monkeypatch.setattr(graphs, "suits_graphs", lambda *tensors: True)
    monkeypatch.setattr(graphs, "_kept", {})
    monkeypatch.setattr(graphs, "_recent", deque(maxlen=graphs._recent.maxlen))
    return lengths


def call(lengths):
    for length in lengths:
        (doubled,) = graphs.replay(("double",), lambda x: (2 * x,), torch.ones(length))
        assert doubled.tolist() == [2] * length


def test_the_short_batches_of_an_epoch_are_recorded_too(recorded):
    call(5 * (24 * [256] + [156] + 8 * [250] + [100]))
    assert recorded == [256, 250, 156, 100]


def test_many_lengths_in_turn_do_not_keep_replacing_recordings(recorded):
    call(50 * list(range(1, 10)))
    assert recorded == [1, 2, 3, 4]


def test_idle_recordings_make_way(recorded):
    call(3 * [1, 2, 3, 4] + 200 * [5])
    assert recorded == [1, 2, 3, 4, 5]
    assert len(graphs._kept) <= 4


@torch.no_grad()
def test_a_recorded_classifier_follows_a_matrix_that_is_no_parameter(recorded):
    network, run = conductance()
    prune.identity(network.double(), "w_in")  # a hook then sets w_in before each call
    before = [run(network, 0) for _ in range(3)][-1]
    network.w_in_mask[:400] = 0
    after, network.fused = run(network, 0), False
    assert len(recorded) == 1
    assert not torch.equal(after, before)
    assert torch.equal(after, run(network, 0))
