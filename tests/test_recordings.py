import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.analysis.histograms import histogram
from gatedloops.errors import InputError
from gatedloops.studies.dynamics.delays import nominal
from gatedloops.studies.dynamics.recordings import read_spikes

CLEAN = "cell,trial,rule,delay_s,time_s\nc7,1,NA,0.9,0.25\nc7,2,NA,2.1,\n"


def planted_trials(rng, delay_s, peaks_s):
    def trial():
        background = rng.uniform(-0.5, delay_s + 0.5, rng.poisson(5 * (delay_s + 1)))
        return np.concatenate(
            [background, *(rng.normal(at, 0.08, rng.poisson(4)) for at in peaks_s)]
        )

    return [trial() for _ in range(30)]


def planted_spikes(cells):
    """Test data: one peak in the short delay, and two in the long one."""
    rng = np.random.default_rng(0)
    return pd.concat(
        pd.DataFrame(
            {"cell": cell, "trial": trial, "rule": rule, "delay_s": delay_s, "time_s": times}
        )
        for cell in range(cells)
        for rule in ("vision", "audition")
        for delay_s, peaks_s in {0.9: [0.4], 2.1: [0.4, 1.6]}.items()
        for trial, times in enumerate(planted_trials(rng, delay_s, peaks_s))
    )


@pytest.mark.parametrize("peaks_s", [[], [0.5], [0.5, 1.6]])
def test_planted_peaks_are_counted_and_noise_has_almost_none(peaks_s):
    rng = np.random.default_rng(0)
    counts = [histogram(planted_trials(rng, 2.1, peaks_s), 2.1).peaks for _ in range(40)]
    assert np.mean(counts) == pytest.approx(len(peaks_s), abs=0.1)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", ").replace("cell", "Cell") + "\n,,,,\n",
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("0.25", '"0,25"').replace("2.1", "2.1 s"),
        "Mouse 3, left PFC\n\n" + CLEAN.replace("time_s", "Time (s)\n,,,s,s"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("5\n", "5;;\n"),
        CLEAN.replace("2.1,", "2.1,NaN") + CLEAN.splitlines()[0],
        CLEAN.replace("0.9", "0.899999976").replace("2.1", "2.0999999999"),
        CLEAN.replace("NA", "ｎａ.", 1),
    ],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(tmp_path, text):
    (tmp_path / "clean.csv").write_text(CLEAN)
    (tmp_path / "saved.csv").write_bytes(text.encode())
    clean = read_spikes(tmp_path / "clean.csv")
    assert clean[["cell", "rule", "delay"]].values.tolist() == [
        ["c7", "na", "short"],
        ["c7", "na", "long"],
    ]
    pd.testing.assert_frame_equal(read_spikes(tmp_path / "saved.csv"), clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "header line must name"),
        (CLEAN.replace("rule", "context"), "must name each of rule"),
        ("Title\n" + CLEAN.replace("0.9", "about 1"), "line 3: delay_s is 'about 1'"),
        (CLEAN.replace("0.25", '"0.25'), "line 2 cannot be read"),
        (CLEAN.replace("0.25", "250"), "no spike lies within 0.5 s"),
        (CLEAN + "c7,1,NA,0.9,1e9", "line 4: time_s"),
        (CLEAN.replace("0.25", "0,25"), "line 2"),
        (CLEAN.replace("2.1", "2100"), "line 3: delay_s is 2100.0; expected seconds"),
        (CLEAN.replace("c7,2", ",2"), "line 3: cell"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_spikes(tmp_path / "bad.csv")


@given(st.integers(0, 94), st.sampled_from([0, 10, 3600.7]), st.sampled_from(["f4", "f8"]))
def test_a_spike_on_an_edge_is_in_the_bin_that_starts_there(edge, onset, precision):
    time = round(0.02 * edge - 0.5, 2)
    on, after = (np.array([(onset + t) - onset], precision) for t in (time, time + 1e-4))
    np.testing.assert_array_equal(histogram([on] * 3, 0.9).z, histogram([after] * 3, 0.9).z)


def test_a_spike_at_300_ms_peaks_in_the_bin_centred_on_310():
    found = histogram([np.array([0.3])] * 3, 0.9)
    assert found.time_s[found.z.argmax()] == 0.31


@given(st.floats(0, 0.1), st.integers(10, 100), st.integers(0, 99))
def test_jittered_delays_are_grouped_by_their_intended_lengths(jitter, trials, seed):
    intended = np.tile([0.9, 2.1], trials)
    found = nominal(intended + np.random.default_rng(seed).uniform(-jitter, jitter, 2 * trials))
    assert len(set(found)) == 2
    assert found == pytest.approx(intended, abs=jitter + 1e-6)


def test_close_delays_stay_apart_if_they_are_exact():
    delays = np.tile([0.4, 0.5, 2, 2.1], 3)
    np.testing.assert_array_equal(nominal(delays), delays)


@pytest.mark.parametrize(
    ("delays", "message"),
    [
        (np.linspace(0.5, 2.5, 60), "separate lengths"),
        ([0.2, 0.9, 0.9, 2.1, 2.1], "only one trial"),
    ],
)
def test_delays_that_form_no_groups_are_refused(delays, message):
    with pytest.raises(ValueError, match=message):
        nominal(np.array(delays))


@pytest.mark.parametrize(
    ("start", "period", "trials", "cells"),
    [(10, 5, 20, 2), (0, 5, 4, 2), (0, 90, 20, 2), (0, 5, 20, 1)],
)
def test_times_on_the_recordings_clock_are_refused(start, period, trials, cells, tmp_path):
    rows = [
        f"{cell},{k},a,{(0.9, 2.1)[k % 2]},{0.4 + (start + period * k) * (cell < cells)}"
        for cell in range(2)
        for k in range(trials)
    ]
    (path := tmp_path / "clock.csv").write_text("\n".join([CLEAN.split()[0], *rows]))
    with pytest.raises(InputError, match=r"no spike lies within 0\.5 s of its delay.*clock"):
        read_spikes(path)


def test_a_sparse_cell_in_long_trials_is_not_taken_for_another_clock(tmp_path):
    times = np.random.default_rng(0).uniform(-5, 10, 40)
    rows = [f"a,{k},a,0.9,{time}" for k, time in enumerate(times)]
    (path := tmp_path / "sparse.csv").write_text("\n".join([CLEAN.split()[0], *rows]))
    assert len(read_spikes(path)) == 40
