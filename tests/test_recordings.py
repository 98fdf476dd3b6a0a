import numpy as np
import pandas as pd
import pytest

from gatedloops.analysis.histograms import histogram
from gatedloops.errors import InputError
from gatedloops.studies.dynamics.recordings import read_spikes

CLEAN = "cell,trial,rule,delay_s,time_s\n07,1,NA,0.9,0.25\n07,2,NA,2.1,\n"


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
    ],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(tmp_path, text):
    (tmp_path / "clean.csv").write_text(CLEAN)
    (tmp_path / "saved.csv").write_bytes(text.encode())
    clean = read_spikes(tmp_path / "clean.csv")
    assert clean[["cell", "rule", "delay"]].values.tolist() == [
        ["07", "na", "short"],
        ["07", "na", "long"],
    ]
    pd.testing.assert_frame_equal(read_spikes(tmp_path / "saved.csv"), clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "cannot be read"),
        (CLEAN.replace("rule", "context"), "must name each of rule"),
        (CLEAN.replace(",", ";").replace(".", ","), "line 2: delay_s is '0,9'"),
        (CLEAN.replace("0.25", "0,25"), "line 2"),
        (CLEAN.replace("2.1", "2100"), "line 3: delay_s is '2100'; expected seconds"),
        (CLEAN.replace("07,2", ",2"), "line 3: cell"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_spikes(tmp_path / "bad.csv")
