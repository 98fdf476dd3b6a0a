import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.api import SpikeTrains
from gatedloops.models.conductance.network import Replay
from gatedloops.studies.ping_timing.evaluate import Timing
from gatedloops.studies.ping_timing.jitter import by_burst, by_cell
from gatedloops.studies.ping_timing.summaries import answers
from tests.models.test_conductance import drive, make


def at_steps(steps, presentations=1, length=200):
    """Cell k fires once, on the k-th of these steps."""
    dense = np.zeros((presentations, length, len(steps)), bool)
    dense[:, steps, np.arange(len(steps))] = True
    return SpikeTrains.from_dense(dense)


@given(st.integers(0, 99), st.floats(0, 1), st.floats(0, 500), st.integers(1, 40))
def test_every_cell_keeps_its_count_in_every_presentation(seed, chance, sd, block):
    rng = np.random.default_rng(seed)
    trains = SpikeTrains.from_dense(rng.random((3, 25, 4)) < chance)
    for moved in (by_cell(trains, sd, rng), by_burst(trains, sd, block, rng)):
        assert (moved.checked().counts() == trains.counts()).all()


def test_spikes_move_independently_with_the_given_sd():
    moved = by_cell(at_steps([100, 100], 4000), 10, np.random.default_rng(0)).dense().argmax(1)
    assert moved.mean() == pytest.approx(100, abs=0.4)
    assert moved.std() == pytest.approx(10, rel=0.03)
    assert abs(np.corrcoef(moved.T)[0, 1]) < 0.05


def test_a_spike_is_reflected_and_does_not_pile_up_at_the_end():
    moved = by_cell(at_steps([0], 4000), 10, np.random.default_rng(0)).dense().argmax(1)
    assert moved.mean() == pytest.approx(10 * np.sqrt(2 / np.pi), rel=0.05)


@pytest.mark.parametrize("sd", [10, 1000])
def test_a_block_stays_rigid_and_moves_apart_from_the_others(sd):
    steps = np.array([0, 29, 90, 119, 180, 199])
    moved = by_burst(at_steps(steps, 2000), sd, 30, np.random.default_rng(0)).dense().argmax(1)
    offsets = moved - steps
    assert (offsets[:, ::2] == offsets[:, 1::2]).all()
    assert abs(np.corrcoef(offsets[:, 0], offsets[:, 2])[0, 1]) < 0.08
    assert offsets[:, 2].std() == pytest.approx(min(sd, 170 / 12**0.5), rel=0.06)


@pytest.mark.parametrize("jitter", [None, "cell", "burst"])
@torch.no_grad()
def test_a_replay_with_no_offset_is_the_closed_loop(jitter):
    network = make(strength=1.0)
    spikes = drive(network)
    own = network.fired(spikes)[1]
    replayed = Timing(jitter, 0, 2).applied(own, network.circuit.dt_ms, np.random.default_rng(0))
    assert len(own.channels)
    torch.testing.assert_close(network(Replay(spikes, replayed)).scores, network(spikes).scores)


def test_an_effect_is_against_the_unchanged_replay_with_the_same_readout():
    marks = {
        ("none", "frozen"): "yyyn",
        ("none", "refitted"): "yyyy",
        ("cell", "frozen"): "ynnn",
        ("cell", "refitted"): "yyyn",
    }
    rest = {"sigma_ms": 1, "restored": "no", "accuracy": 0, "e_rate_hz": 1, "rate_error": 0}
    rows = [
        {"jitter": jitter, "readout": readout, "seed": seed, "correct": correct, **rest}
        for (jitter, readout), correct in marks.items()
        for seed in (1, 2)
    ]
    assert answers(pd.DataFrame(rows)).effect.tolist() == [0, 0, -50, -25]
