import pandas as pd
import pytest

from gatedloops.studies.exp022.summaries import extremes, rate_by_peak


def test_a_seed_gets_a_line_only_through_three_peaks():
    peaks = {1: [10, 30, 50], 2: [10, 50], 3: [10, 50, None], 4: [10, 50, 50]}
    runs = pd.DataFrame(
        [(seed, hz) for seed, own in peaks.items() for hz in own], columns=["seed", "peak_hz"]
    )
    lines = rate_by_peak(runs.assign(e_rate_hz=0.25 * runs.peak_hz - 1))
    assert lines.to_numpy().tolist() == [pytest.approx([1, 0.25, -1, 1])]


def test_the_extremes_are_conditions_and_not_single_runs():
    runs = pd.DataFrame({"condition": list("aabbcc"), "accuracy": [70, 99, 80, 82, 90, 92]})
    assert extremes(runs).groupby("extreme").accuracy.agg(list).to_dict() == {
        "least": [80, 82],
        "most": [90, 92],
    }
