"""The judge's error rates, on fewer draws and cases than the tables in docs/verdicts.md."""

import pytest

from gatedloops.statistics.calibration import coverage, reading

TYPICAL, UNEQUAL = "log-normal, 30 %", "log-normal, 45 % and 10 %"
DRAWS = 200


@pytest.mark.parametrize(
    ("measure", "times", "n", "censored", "draws"),
    [
        ("rank_sum", "exponential", 5, 0, 400),
        ("rank_sum", UNEQUAL, 5, 0, 400),
        ("rank_sum", TYPICAL, 5, 0.5, DRAWS),
        ("rank_sum", TYPICAL, 20, 0, DRAWS),
        ("rank_sum", "exponential", 20, 0.3, 100),
        ("signed_rank", TYPICAL, 20, 0, 400),
        ("paired_t", "exponential", 5, 0, 500),
        ("median", "exponential", 5, 0, 500),
        ("mean", TYPICAL, 5, 0, 400),
    ],
)
def test_intervals_cover_the_truth(measure, times, n, censored, draws):
    assert 93 <= coverage(measure, times, n, censored, draws) <= (100 if censored else 99)


@pytest.mark.parametrize("published", [None, 1.1, 2])
@pytest.mark.parametrize("n", [5, 20])
def test_a_null_effect_seldom_reads_replicated(published, n):
    assert reading("replicated", published, TYPICAL, n, 1, 0, DRAWS) <= 5


@pytest.mark.parametrize(("ratio", "verdict"), [(2, "replicated"), (1, "not replicated")])
def test_twenty_seeds_decide_a_published_doubling(ratio, verdict):
    assert reading(verdict, 2, TYPICAL, 20, ratio, 0, DRAWS) >= 80
