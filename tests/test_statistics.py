import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gatedloops.statistics import intervals, tests

SMALL = st.lists(st.integers(0, 4), min_size=2, max_size=6)
PAIRS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=8)


def test_three_against_three_cannot_reach_significance():
    assert tests.rank_sum([4, 5, 6], [1, 2, 3]) == pytest.approx((9, 0.1, 1, 0.1))


@given(SMALL, SMALL)
def test_rank_sum_equals_a_full_enumeration_under_ties(a, b):
    expected = stats.mannwhitneyu(a, b, method=stats.PermutationMethod(np.inf))
    ours = tests.rank_sum(a, b)
    assert (ours.statistic, ours.p) == pytest.approx((expected.statistic, expected.pvalue))
    assert ours.floor <= ours.p + 1e-12
    assert tests.rank_sum(b, a).sign == -ours.sign


@given(PAIRS)
def test_signed_rank_equals_a_full_enumeration_under_ties_and_zeros(pairs):
    a, b = np.transpose(pairs)
    if np.count_nonzero(a - b) > 1:
        expected = stats.wilcoxon(a, b, method=stats.PermutationMethod(np.inf)).pvalue
    else:
        expected = 1
    assert tests.signed_rank(a, b).p == pytest.approx(expected)


@pytest.mark.parametrize(
    "test", [tests.rank_sum, tests.signed_rank, tests.paired_t, tests.spearman]
)
@pytest.mark.parametrize("n", [20, 300])
def test_identical_constant_arms_give_a_p_of_one(test, n):
    assert test([3.0] * n, [3.0] * n)[1:3] == (1, 0)


def test_rounding_error_does_not_hide_ties():
    a, b = (
        np.array([0.3, 1.1, 90.5, 0.7, 5.0, 0.1 + 0.2]),
        np.array([0.2, 1.2, 90.4, 0.4, 4.9, 0.3]),
    )
    assert tests.signed_rank(a, b) == tests.signed_rank(np.rint(10 * a), np.rint(10 * b))


def test_twenty_pairs_in_one_direction_give_the_exact_floor():
    result = tests.signed_rank(np.arange(20) // 2 + 1, np.zeros(20))
    assert result.p == result.floor == 2 / 2**20


def test_large_samples_agree_with_the_normal_approximation():
    a, b = np.random.default_rng(0).normal([[0.2], [0]], 1, (2, 100))
    assert tests.rank_sum(a, b).p == pytest.approx(stats.mannwhitneyu(a, b).pvalue, abs=2e-3)
    assert tests.signed_rank(a, b).p == pytest.approx(
        tests.signed_rank(a, b, exact=False).p, abs=5e-3
    )


def test_paired_t_on_a_worked_example():
    assert tests.paired_t([2, 4, 6], [1, 2, 3])[:2] == pytest.approx((2 * 3**0.5, 0.0741799))


def test_spearman_is_exact_for_few_pairs_and_matches_scipy_for_many():
    assert tests.spearman([1, 2, 3, 4], [9, 5, 4, 1])[:3] == pytest.approx((-1, 2 / 24, -1))
    x, y = np.random.default_rng(0).integers(0, 9, (2, 40))
    assert tests.spearman(x, y)[:2] == pytest.approx(tuple(stats.spearmanr(x, y)))
    assert intervals.rank_correlation(x, y, -1) == pytest.approx(stats.spearmanr(x, y).statistic)


def test_a_missing_p_neither_spoils_nor_shrinks_its_family():
    q = tests.benjamini_hochberg([0.01, np.nan, 0.02, 0.6])
    np.testing.assert_allclose(q, [0.04, np.nan, 0.04, 0.8])


def test_a_missing_value_in_a_sample_is_an_error():
    with pytest.raises(ValueError, match="none missing"):
        tests.rank_sum([1, np.nan], [2, 3])


def test_intervals_cover_the_truth_at_about_their_stated_rate():
    rng = np.random.default_rng(0)
    means = [intervals.mean(rng.normal(size=3)) for _ in range(1000)]
    assert np.mean([e.low < 0 < e.high for e in means]) == pytest.approx(0.95, abs=0.02)
    arms = rng.gamma(9, [[2], [1]], (200, 2, 25))
    ratios = [intervals.bootstrap(intervals.ratio_of_means, *pair) for pair in arms]
    assert np.mean([e.low < 2 < e.high for e in ratios]) == pytest.approx(0.94, abs=0.04)


def test_a_paired_bootstrap_keeps_pairs_together():
    b = np.arange(1.0, 11)
    assert intervals.bootstrap(intervals.ratio_of_means, 2 * b, b, paired=True) == (2, 2, 2)
