"""The analyses of navigation, on signals whose answers are known."""

import numpy as np
import pytest
from scipy import ndimage

from gatedloops.analysis import maps, replay

Y, X = np.mgrid[-1:1:26j, -1:1:26j]
OUTSIDE = np.where(np.hypot(X, Y) > 1, np.nan, 0)


def lattice(period, turn, directions):
    angles = turn + np.pi * np.arange(directions) / directions
    return sum(np.cos(2 * np.pi * (X * np.cos(a) + Y * np.sin(a) + 0.1) / period) for a in angles)


def test_a_hexagonal_map_scores_above_squares_stripes_noise_and_its_own_shuffles():
    rng = np.random.default_rng(0)
    hexagons = np.array([lattice(p, t, 3) for p in (0.4, 0.7) for t in (0, 0.3)]) + OUTSIDE
    others = np.array([lattice(0.5, 0.2, 2), lattice(0.5, 0.2, 1), 0 * X]) + OUTSIDE
    shuffles = maps.without_orientation(hexagons.repeat(25, 0), rng)
    assert maps.grid_scores(hexagons).min() > max(1, np.quantile(maps.grid_scores(shuffles), 0.95))
    assert maps.grid_scores(others).max() < 0.4
    noise = ndimage.gaussian_filter(rng.normal(size=(1000, 26, 26)), (0, 1.5, 1.5)) + OUTSIDE
    threshold = np.quantile(maps.grid_scores(maps.without_orientation(noise, rng)), 0.95)
    assert 0.02 < np.mean(maps.grid_scores(noise) > threshold) < 0.08


def test_a_field_is_mapped_where_it_lies_and_carries_its_bits():
    positions = np.random.default_rng(0).uniform(-1, 1, (4000, 2))
    inside = (positions[:, 0] > 0.5) & (positions[:, 1] < -0.5)
    rates = np.stack([inside, np.ones(4000), np.zeros(4000)], 1)
    found = maps.rate_maps(rates, positions, 1, 4)
    assert maps.spatial_information(found) == pytest.approx([4, 0, 0])
    assert np.isnan(maps.rate_maps(rates, positions, 2, 4)[:, 0]).all()


def test_maps_correlate_over_their_shared_bins():
    one = np.array([X, X, X, 0 * X]) + OUTSIDE
    found = maps.correlations(one, np.array([2 * X + 1, -X, Y, X]))
    assert found == pytest.approx([1, -1, 0, np.nan], abs=1e-9, nan_ok=True)


@pytest.mark.parametrize("fields", [1, 8])
def test_a_planted_sequence_scores_high_however_many_fields_a_cell_has_and_noise_does_not(fields):
    rng = np.random.default_rng(0)
    centres, known = rng.uniform(-1, 1, (fields, 60, 2)), rng.uniform(-1, 1, (3000, 2))

    def rates(at):
        return np.exp(-((at[:, None, None] - centres) ** 2).sum(3) / 0.2).sum(1)

    planted = rates(np.linspace(-0.1, 0.1, 15)[:, None] * [1, -0.5])
    events = np.array([planted, planted[::-1], *rng.random((300, 15, 60))])
    slopes = replay.field_slopes(rates(known), known, np.zeros((1, 2)), 0.08).repeat(302, 0)
    score, shuffled = replay.sequence_scores(events, np.ones((302, 60), bool), slopes, rng).T
    assert score[:2].min() > 0.95
    assert [score[2:].mean(), shuffled.mean()] == pytest.approx([0, 0], abs=0.04)
    assert replay.sequence_score(np.zeros(60), slopes[0]) == 0


@pytest.mark.parametrize("spread", [0.01, 0.3, 0.6])
def test_a_slope_is_the_weighted_regression_whatever_other_places_are_asked_for(spread):
    rng = np.random.default_rng(0)
    positions, rates = rng.uniform(-0.5, 0.5, (4000, 2)), rng.random((4000, 3))
    places = rng.uniform(-spread, spread, (100, 2))
    found = replay.field_slopes(rates, positions, places, 0.06)
    for place, slopes in zip(places, found, strict=True):
        excess = np.square(positions - place).sum(1) / 0.06**2
        excess -= excess.min()
        roots = (np.exp(-excess / 4) * (excess < 9))[:, None]
        design = np.column_stack([positions, np.ones(4000)])
        expected = np.linalg.lstsq(roots * design, roots * rates)[0][:2].T
        np.testing.assert_allclose(slopes, expected, atol=1e-8)


def test_the_decoder_finds_positions_from_mixed_place_cells():
    rng = np.random.default_rng(0)
    centres, positions = (
        np.stack([X, Y], -1)[::2, ::2].reshape(-1, 2),
        rng.uniform(-0.8, 0.8, (3000, 2)),
    )
    code = np.exp(-((positions[:, None] - centres) ** 2).sum(2) / 0.05)
    rates = code @ rng.normal(size=(len(centres), 300))
    decoded = replay.PlaceDecoder(rates[500:], code[500:], centres)(rates[:500])
    assert np.linalg.norm(decoded - positions[:500], axis=1).mean() < 0.02


@pytest.mark.parametrize(("radius", "bins"), [(1, 20), (1.1, 22), (0.3, 6)])
def test_a_position_on_an_edge_is_in_the_bin_that_starts_there(radius, bins):
    edges = (np.arange(bins) / 10 - radius).round(1)
    found = maps.rate_maps(np.arange(bins)[:, None] * 1.0, np.stack([edges] * 2, 1), radius, bins)
    assert found[0].diagonal().tolist() == list(range(bins))
