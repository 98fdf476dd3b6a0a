import numpy as np
import pytest

from gatedloops.analysis.spectra import fundamental, largest_peak, spectrum
from gatedloops.analysis.spikes import grouping, raster_table

TIME_S = np.arange(4000) * 1e-4
BAND = (5, 150)


@pytest.mark.parametrize("hz", [21, 40.7, 56, 112])
def test_both_estimators_find_a_sine_between_bins(hz):
    wave = np.sin(2 * np.pi * hz * TIME_S)
    assert largest_peak(*spectrum(wave, 0.1), BAND) == pytest.approx(hz, abs=0.4)
    assert fundamental(wave, 0.1, BAND) == pytest.approx(hz, abs=0.4)


def test_the_fundamental_is_found_where_the_largest_peak_is_its_harmonic():
    bursts = np.zeros(4000)
    bursts[np.rint(np.arange(1, 22) * 1e4 / 56.25).astype(int)] = 1
    assert largest_peak(*spectrum(bursts, 0.1), BAND) == pytest.approx(112.5, abs=1)
    assert fundamental(bursts, 0.1, BAND) == pytest.approx(56.25, abs=0.5)


def test_silence_has_no_peak():
    assert np.isnan(largest_peak(*spectrum(np.zeros(4000), 0.1), BAND))
    assert np.isnan(fundamental(np.zeros(4000), 0.1, BAND))


@pytest.mark.parametrize("chance", [0.002, 0.02])
def test_grouping_is_zero_for_independent_cells_and_counts_bursts_at_any_rate(chance):
    spikes = np.random.default_rng(0).random((4000, 500)) < chance
    assert grouping(spikes, 20) == pytest.approx(0, abs=0.02)
    one_bin_in_five = (np.arange(4000) // 20 % 5 == 0)[:, None]
    assert grouping(spikes & one_bin_in_five, 20) == pytest.approx(4, abs=0.2)


def test_a_raster_numbers_i_cells_after_e_cells_and_keeps_its_size():
    e, i = np.zeros((10, 4), bool), np.zeros((10, 2), bool)
    e[3, 1] = i[5, 1] = True
    assert raster_table(e, i, 0.1).values.tolist() == [["", 1.0, 6], ["E", 0.3, 1], ["I", 0.5, 5]]


def test_a_peak_on_the_edge_of_the_band_is_inside_it():
    frequency, power = np.arange(9) * 0.1, np.eye(9)[3]
    assert largest_peak(frequency, power, (0.1, 0.3)) == pytest.approx(0.3)
