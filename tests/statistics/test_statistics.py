import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from gatedloops.errors import InputError
from gatedloops.statistics import tests
from gatedloops.statistics.effects import compare_arms, summarise_arm

METHODS = ["rank_sum", "signed_rank", "paired_t"]
TIME = st.sampled_from([0, 1, 1, 2, 3, 5, 8, 13, 1000, np.inf])
PAIRS = st.lists(st.tuples(TIME, TIME, st.booleans(), st.booleans()), min_size=2, max_size=14)
A, B = np.random.default_rng(0).normal([[0.8], [0]], 1, (2, 12))


def difference(a, b, method="rank_sum"):
    return compare_arms(a, b, method=method, effect="difference")


def test_three_against_three_cannot_reach_significance():
    found = difference([4, 5, 6], [1, 2, 3])
    assert (found.statistic, found.p, found.floor) == pytest.approx((9, 0.1, 0.1))
    welch = stats.ttest_ind([4, 5, 6], [1, 2, 3], equal_var=False).confidence_interval()
    assert (found.low, found.high) == pytest.approx((0, welch.high))


@pytest.mark.parametrize("spread", [1, 0.05])
def test_rank_sum_has_the_larger_p_of_mann_whitney_and_brunner_munzel(spread):
    b = spread * B
    p = [stats.mannwhitneyu(A, b, method="exact").pvalue, stats.brunnermunzel(A, b).pvalue]
    assert difference(A, b).p == difference(b, A).p == pytest.approx(max(p))
    assert (p[1] > p[0]) == (spread < 1)


def test_the_rank_sum_interval_of_five_against_five_drops_two_differences_at_each_end():
    gaps, found = np.sort(A[:5, None] - B[:5], axis=None), difference(A[:5], B[:5])
    assert (found.low, found.value, found.high) == pytest.approx(gaps[[2, 12, 22]])


@pytest.mark.parametrize("method", ["rank_sum", "signed_rank"])
def test_a_rank_interval_ends_where_its_test_starts_to_reject(method):
    found = difference(A, B, method)
    for end, outward in [(found.low, -1e-6), (found.high, 1e-6)]:
        outside, inside = (difference(A - end - step, B, method).p for step in (outward, -outward))
        assert outside < 0.05 <= inside


def test_signed_rank_and_paired_t_match_scipy():
    assert difference(A, B, "signed_rank").p == pytest.approx(stats.wilcoxon(A, B).pvalue)
    expected, found = stats.ttest_rel(A, B), difference(A, B, "paired_t")
    assert (found.statistic, found.p) == pytest.approx((expected.statistic, expected.pvalue))
    assert (found.low, found.high) == pytest.approx(tuple(expected.confidence_interval()))


def test_large_samples_agree_with_the_normal_approximation():
    a, b = np.random.default_rng(0).normal([[0.2], [0]], 1, (2, 100))
    assert difference(a, b).p == pytest.approx(stats.mannwhitneyu(a, b).pvalue, abs=2e-3)
    assert difference(a, b, "signed_rank").p == pytest.approx(stats.wilcoxon(a, b).pvalue, abs=2e-3)


@pytest.mark.parametrize("method", [*METHODS, "spearman"])
@pytest.mark.parametrize("n", [20, 300])
def test_identical_constant_arms_give_a_p_of_one(method, n):
    assert difference([3.0] * n, [3.0] * n, method).p == 1


def test_rounding_error_does_not_hide_ties():
    a = np.array([0.3, 1.1, 90.5, 0.7, 5.0, 0.1 + 0.2])
    b = np.array([0.2, 1.2, 90.4, 0.4, 4.9, 0.3])
    whole = difference(np.rint(10 * a), np.rint(10 * b), "signed_rank")
    assert difference(a, b, "signed_rank").p == whole.p


def test_twenty_pairs_in_one_direction_give_the_exact_floor():
    found = difference(np.arange(20) // 2 + 1, np.zeros(20), "signed_rank")
    assert found.p == found.floor == 2 / 2**20


def test_equal_differences_count_only_by_their_signs():
    assert difference([9, 9, 9], [10, 10, 10], "paired_t").p == 0.25


def test_spearman_has_scipys_correlation_and_an_interval_even_if_it_is_perfect():
    x, y = np.random.default_rng(0).integers(0, 9, (2, 40))
    found, expected = difference(x, y, "spearman"), stats.spearmanr(x, y)
    assert found.value == pytest.approx(expected.statistic)
    assert found.p == pytest.approx(expected.pvalue, abs=0.01)
    perfect = difference(range(6), range(6, 0, -1), "spearman")
    assert perfect.low == pytest.approx(-1)
    assert -0.9 < perfect.high < 0


def test_a_missing_p_neither_spoils_nor_shrinks_its_family():
    q = tests.benjamini_hochberg([0.01, np.nan, 0.02, 0.6])
    np.testing.assert_allclose(q, [0.04, np.nan, 0.04, 0.8])


def test_a_mean_has_students_interval_and_a_median_one_between_order_statistics():
    mean, median = summarise_arm(A), summarise_arm(A, summary="median")
    assert (mean.low, mean.high) == pytest.approx(stats.ttest_1samp(A, 0).confidence_interval())
    ordered = np.sort(A)
    assert ordered[2] < median.low < ordered[3] < ordered[-4] < median.high < ordered[-3]


def test_a_paired_ratio_keeps_pairs_together():
    b = np.arange(1.0, 11)
    found = compare_arms(2 * b, b, method="mean")
    assert (found.value, found.low, found.high) == (2, 2, 2)


def test_arms_that_cannot_be_paired_are_refused():
    with pytest.raises(InputError, match="same number of seeds"):
        difference([1, 2, 3], [1, 2], "paired_t")


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, deadline=None, max_examples=100)
@given(PAIRS, st.sampled_from([*METHODS, "spearman"]), st.sampled_from(["ratio", "difference"]))
def test_the_interval_leaves_out_no_effect_exactly_if_the_test_is_significant(runs, method, effect):
    a, b, a_done, b_done = np.transpose(runs)
    censoring = (a_done, b_done) if len(runs) % 2 else ()
    found = compare_arms(a, b + (len(runs) % 3 == 0) * 20, *censoring, method=method, effect=effect)
    null = effect == "ratio" and method != "spearman"
    assert (found.p < 0.05) == (found.low > null or found.high < null)
    assert found.floor <= found.p + 1e-12
    assert np.isnan(found.value) or found.low <= found.value <= found.high


@pytest.mark.parametrize("method", ["rank_sum", "signed_rank"])
def test_a_censored_interval_holds_the_one_that_finished_runs_would_have_given(method):
    for a, b in np.random.default_rng(0).lognormal([[0.5], [0]], 0.5, (25, 2, 10)):
        whole = compare_arms(a, b, method=method)
        cut = compare_arms(np.minimum(a, 2), np.minimum(b, 2), a < 2, b < 2, method=method)
        assert cut.low <= whole.low <= whole.high <= cut.high
        assert {"": whole.value == cut.value, "lower": whole.value >= cut.value}.get(cut.bound, 1)
