import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.simd import rectified
from gatedloops.simd.lanes import padded, zeros
from gatedloops.simd.products import packed
from tests.simd.test_products import DENSITIES, SIZES, drawn


@given(SIZES, SIZES | st.just(0), SIZES, DENSITIES, st.booleans())
def test_a_product_of_rates_is_exact_and_ignores_spare_columns(rows, depth, width, density, spare):
    left, right = drawn(rows, depth + 40 * spare, density), drawn(depth, width)
    left[:, depth:] = np.nan
    expected = zeros(rows, padded(width))
    expected[:, :width] = left[:, :depth] @ right
    np.testing.assert_array_equal(rectified.product(left, packed(right, False)), expected)


@pytest.mark.parametrize("pays", [True, False])
@given(SIZES, SIZES, SIZES, DENSITIES)
def test_outer_products_are_added_exactly_by_either_tile(pays, rows, pre, post, density):
    rates, by = drawn(rows, pre + 3, density), drawn(rows, post + 5, seed=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rectified, "_PAYS", pays)
        rectified.add_outer_sum(by, rates, gradient := zeros(post, pre) + 1)
    np.testing.assert_array_equal(gradient, by[:, :post].T @ rates[:, :pre] + 1)
