import numba
import numpy as np
import pytest

from gatedloops.simd.lanes import (
    bits,
    lanes_of,
    largest,
    magnitude,
    mark,
    nearest,
    power_of_two,
    store,
    total,
    where,
)


@pytest.mark.parametrize("width", [8, 16, 32])
def test_lanes_of_any_width_compute_what_numpy_does(width):
    load, spread = lanes_of(width)

    @numba.njit
    def compute(values, out, words):
        x = load(values, (1,))
        store(out, (0,), where(x > 0, power_of_two(nearest(x)), spread(2) * magnitude(x)))
        mark(words, width, x > 0)
        return total(x), largest(x), bits(x > 0)

    values = np.random.default_rng(0).normal(0, 3, 40).astype(np.float32)
    x, out, words = values[1 : 1 + width], np.zeros(40, np.float32), np.zeros(2, np.uint32)
    summed, highest, positive = compute(values, out, words)
    np.testing.assert_array_equal(out[:width], np.where(x > 0, 2 ** np.rint(x), 2 * abs(x)))
    assert not out[width:].any()
    assert (summed, highest) == pytest.approx((x.sum(), x.max()), abs=1e-4)
    assert positive == sum(1 << int(lane) for lane in np.flatnonzero(x > 0))
    assert int(words.view(np.uint64)[0]) == positive << width
