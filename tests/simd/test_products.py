import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.models import links
from gatedloops.simd import listed, products
from gatedloops.simd.lanes import padded, zeros

SIZES = st.sampled_from([1, 2, 3, 6, 7, 8, 14, 31, 32, 33, 64, 65, 127, 128, 129, 300])
DENSITIES = st.sampled_from([0, 0.1, 0.5, 0.8, 1])


def drawn(rows, columns, density=1, seed=0):
    """Small whole numbers, so that every sum is exact."""
    rng = np.random.default_rng(seed)
    values = rng.integers(-9, 10, (rows, columns)) * (rng.random((rows, columns)) < density)
    return values.astype(np.float32)


def banded(rows, columns):
    """The support of two blocks on the diagonal, after some empty rows and columns."""
    row, column = np.ogrid[:rows, :columns]
    return (
        ((2 * row < rows) == (2 * column < columns)) & (5 * row >= rows) & (5 * column >= columns)
    )


@given(SIZES, SIZES, SIZES, DENSITIES, st.booleans(), st.booleans(), st.booleans())
def test_a_product_is_exact(rows, depth, columns, density, transposed, masked, adding):
    left, right, support = (
        drawn(rows, depth, density),
        drawn(depth, columns),
        banded(depth, columns),
    )
    right *= support | (not masked)
    spans = products.spans_of(support) if masked else None
    panels = products.packed(right.T.copy() if transposed else right, transposed, spans)
    products.multiply_into(left, panels, out := zeros(rows, padded(columns)) + 1, adding)
    np.testing.assert_array_equal(out[:, :columns], left @ right + adding)
    assert (out[:, columns:] == adding).all()


@given(SIZES, SIZES, SIZES, DENSITIES)
def test_a_sum_of_outer_products_is_exact_within_its_spans(rows, pre, post, density):
    rates, by, support = drawn(rows, pre, density), drawn(rows, post, seed=1), banded(pre, post)
    np.testing.assert_array_equal(products.outer_sum(by, rates, (post, pre)), by.T @ rates)
    out = zeros(pre, padded(post)) + 1
    link = links.link_for((post, pre), (products.spans_of(support.T), products.spans_of(support)))
    links.learn(link._replace(gradient=out), rates, by)
    np.testing.assert_array_equal(out[:, :post][support], (rates.T @ by + 1)[support])


@given(SIZES, SIZES, SIZES, DENSITIES)
def test_products_with_listed_entries_are_exact(rows, pre, post, density):
    left, right = drawn(rows, pre), drawn(pre, post, density, seed=1)
    by = np.pad(drawn(rows, post, seed=2), [(0, 0), (0, padded(post) - post)])
    entries, gradient = (listed.entries_of(right != 0) for _ in "ab")
    real = entries.rows < pre
    entries.values[real] = right.T[right.T != 0]
    listed.multiply(left, entries, out := zeros(rows, padded(post)) + 1)
    np.testing.assert_array_equal(out[:, :post], left @ right)
    assert not out[:, post:].any()
    gradient.values[:] = 1
    listed.add_outer_products(left, by, gradient)
    np.testing.assert_array_equal(gradient.values[real], (by.T @ left + 1)[:post][right.T != 0])


@pytest.mark.parametrize("bounds", [(0, 64), (2, 4), (6, 40), (3, 40)])
def test_outer_products_without_zeros_keep_to_their_spans(bounds):
    rates, by, out = np.abs(drawn(150, 64)) + 1, drawn(150, 32, seed=1), zeros(64, 32)
    link = links.link_for((32, 64), (products.everything(32, 64), np.array([bounds])))
    links.learn(link._replace(gradient=out), rates, by)
    inside = np.isin(np.arange(64), range(*bounds))
    np.testing.assert_array_equal(out, rates.T @ by * inside[:, None])


def test_the_spare_columns_of_the_left_matrix_are_never_used():
    left, right = drawn(5, 64), drawn(40, 32)
    left[:, 40:] = np.nan
    found = products.product(left, products.packed(right, False))
    np.testing.assert_array_equal(found, left[:, :40] @ right)


@pytest.mark.parametrize("neighbour", [0, 1, np.nan])
@pytest.mark.parametrize(("rows", "own"), [(8, 0), (7, 6)])
def test_a_row_is_rounded_alike_whatever_the_others_hold(neighbour, rows, own):
    rng, others = np.random.default_rng(0), np.arange(rows) != own
    left = np.maximum(rng.standard_normal((rows, 200), np.float32), 0)
    panels = products.packed(rng.standard_normal((200, 64), np.float32), False)
    before = products.product(left, panels)
    left[others] = neighbour
    after = products.product(left, panels)
    np.testing.assert_array_equal(after[own], before[own])
    assert np.isnan(after[others]).all() == np.isnan(neighbour)
