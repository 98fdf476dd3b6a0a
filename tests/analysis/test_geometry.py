"""The analyses of the three-area circuit, on signals whose answers are known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ortho_group
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

from gatedloops.analysis import subspaces
from gatedloops.analysis.decoding import cross_decode

SQUARE = np.array([[2.0, 0], [0, 1], [-2, 0], [0, -1]])
LABELS = np.arange(600) % 2


def tilted(degrees, seed):
    """The axes of two planes in 30 dimensions, which share one axis."""
    x, y, z = ortho_group.rvs(30, random_state=seed)[:3]
    angle = np.radians(degrees)
    return np.array([[x, y], [x, np.cos(angle) * y + np.sin(angle) * z]])


@given(st.floats(0, 90), st.integers(0, 99))
def test_planes_at_a_set_angle_give_its_cosine_and_its_principal_angles(degrees, seed):
    groups = SQUARE @ tilted(degrees, seed) + 5
    assert subspaces.plane_cosine(groups) == pytest.approx(np.cos(np.radians(degrees)), abs=1e-6)
    many = np.tile(groups, (1, 10, 1))
    assert subspaces.principal_angles(*many, 2) == pytest.approx([0, degrees], abs=1e-3)


def test_planes_whose_points_go_opposite_ways_have_a_negative_cosine():
    one, other = SQUARE @ tilted(30, 0)
    assert subspaces.plane_cosine(np.array([one, other[::-1]])) == pytest.approx(-(3**0.5) / 2)


def test_folds_are_shuffled_so_that_a_code_that_drifts_over_trials_is_found():
    rates = np.eye(10)[np.arange(600) // 60] * (LABELS - 0.5)[:, None]
    assert cross_decode(rates[None], LABELS, 5, np.random.default_rng(0)).item() > 95


def test_the_order_of_units_changes_principal_angles_and_not_canonical_ones():
    rng = np.random.default_rng(0)
    one = rng.normal(size=(300, 2)) @ rng.normal(size=(2, 100))
    other, noise = rng.permutation(one, axis=1), rng.normal(size=one.shape)
    assert subspaces.principal_angles(one, other, 2)[0] > 60
    assert subspaces.canonical_angles(one, other, 2).max() < 1e-3
    assert subspaces.canonical_angles(one, noise, 2)[0] > 70


@pytest.mark.parametrize("sign", [1, -1])
def test_a_logistic_is_recovered_through_noise(sign):
    times = np.arange(-180.0, 201, 20)
    curve = 0.1 + 0.8 / (1 + np.exp(-sign * (times - 60) / 20))
    noisy = curve + np.random.default_rng(0).normal(0, 0.03, len(times))
    assert np.abs(subspaces.logistic_fit(times, noisy) - curve).max() < 0.06


def test_a_decoder_transfers_only_where_the_kinds_share_a_code_and_finds_nothing_in_noise():
    rates = np.random.default_rng(0).normal(size=(4, 600, 10))
    rates[:3, :, 0] += np.outer([8, 8, -8], LABELS - 0.5)
    found = cross_decode(rates, LABELS, 5, np.random.default_rng(0))
    assert found[:2, :2].min() > 98
    assert found[2, 2] > 98
    assert max(found[0, 2], found[2, 0]) < 2
    assert found[[0, 3], 3] == pytest.approx(50, abs=7)
    assert np.isnan(cross_decode(rates + np.inf, LABELS, 5, np.random.default_rng(0))).all()


def test_the_decoder_is_scikit_learns_first_degree_polynomial_machine():
    rates = np.random.default_rng(0).normal(3, 0.1, size=(1, 600, 20)) + 0.02 * LABELS[:, None]
    folds = StratifiedKFold(5, shuffle=True, random_state=np.random.default_rng(1).integers(2**32))
    expected = (
        100 * cross_val_score(SVC(kernel="poly", degree=1), rates[0], LABELS, cv=folds).mean()
    )
    assert 55 < expected < 90
    found = cross_decode(rates, LABELS, 5, np.random.default_rng(1))
    assert found.item() == pytest.approx(expected, abs=0.5)
