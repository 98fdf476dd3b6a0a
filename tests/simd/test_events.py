import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from gatedloops.api import SpikeTrains


@given(arrays(bool, array_shapes(min_dims=3, max_dims=3)))
def test_events_round_trip_through_dense_spikes(dense):
    np.testing.assert_array_equal(SpikeTrains.from_dense(dense).dense(), dense)


@given(arrays(bool, (4, 3, 2)), st.slices(4) | st.lists(st.integers(-4, 3), min_size=1))
def test_taking_presentations_indexes_like_numpy_and_leaves_the_source_as_it_was(dense, chosen):
    trains = SpikeTrains.from_dense(dense)
    np.testing.assert_array_equal(trains.take(chosen).dense(), dense[chosen])
    np.testing.assert_array_equal(trains.starts, SpikeTrains.from_dense(dense).starts)


@pytest.mark.parametrize("places", [[-1], [3, 2], [8]])
def test_events_out_of_order_or_range_are_refused(places):
    with pytest.raises(ValueError, match="sorted, and lie within"):
        SpikeTrains.from_events(np.array(places), 2, 2, 2)


def test_channels_fire_independently_at_their_probability_on_every_step():
    chance = np.array([0, 1e-300, 0.0025, 0.1, 0.5, 1])
    trains = SpikeTrains.draw(np.tile(chance, (4000, 1)), 50, np.random.default_rng(0))
    spikes = trains.dense()
    assert spikes.sum() == len(trains.channels)

    def agrees(sample, expected):
        return (abs(sample.mean(0) - expected) <= 4 * np.sqrt(expected / len(sample))).all()

    assert agrees(spikes.reshape(-1, 6), chance)
    assert agrees(spikes[:, 0], chance)
    assert agrees(spikes[:, -1], chance)
    assert agrees((spikes[:, 1:] & spikes[:, :-1]).reshape(-1, 6), chance**2)


@pytest.mark.parametrize("chance", [-0.1, 1.1, np.nan])
def test_an_impossible_probability_is_refused(chance):
    with pytest.raises(ValueError, match="0 to 1"):
        SpikeTrains.draw([[chance]], 10, np.random.default_rng(0))
