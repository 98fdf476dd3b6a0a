"""Products whose left-hand matrix holds rectified rates, a third or more of them zero.

The tiles of `products` skip a term only if it is zero in all of their rows. Here a tile is one row
by two panels, which skips every zero. That pays with AVX2, whose registers such a tile fills. It
would leave wider ones idle, so other CPUs keep the usual tiles.
"""

import numpy as np

from gatedloops.simd import products
from gatedloops.simd.blocks import further, on_stack, transpose
from gatedloops.simd.jit import TARGET, inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, aligned, load, lowest_bit, padded, spread, store
from gatedloops.simd.products import Panels
from gatedloops.simd.tiles import BLOCK, Marks, mark, room_for_marks

_PAYS = "+avx2" in TARGET and "+avx512f" not in TARGET
_TERMS = BLOCK // 2
"""Those of one word of marks. Two panels of them take half of the nearest cache."""

_band = on_stack(np.float32, WIDTH, BLOCK)


@inline
def multiply(left: Floats, panels: Panels, out: Floats, adding: bool) -> None:
    """`products.multiply`, for panels that span all their rows."""
    if _PAYS:
        _multiply(left, panels.values, out, np.bool_(adding))  # type: ignore[arg-type]
    else:
        products.multiply(left, panels, out, adding)


@separate
def _multiply(left: Floats, values: Floats, out: Floats, adding: bool) -> None:
    stay_separate()
    marks, depth = room_for_marks(), values.shape[1]
    for top in range(0, len(out), BLOCK):
        result = out[top : top + BLOCK]
        part = left[top : top + len(result)]
        for block in range(0, max(depth, 1), BLOCK):
            mark(part, block, depth, marks)
            for panel in range(0, len(values), 2):
                for start in range(block, min(block + BLOCK, max(depth, 1)), _TERMS):
                    _tiles(part, marks, start, values, panel, result, adding or start > 0)


@separate
def _tiles(
    left: Floats, marks: Marks, start: int, values: Floats, panel: int, out: Floats, adding: bool
) -> None:
    """Each row's terms from `start`, for this panel and the next. A last odd one is done twice."""
    stay_separate()
    other, word = min(panel + 1, len(values) - 1), start % BLOCK // _TERMS
    first, second = values[panel, start:], values[other, start:]
    for row in range(len(out)):
        a = b = spread(0)
        if adding:
            a, b = load(out, (row, panel * WIDTH)), load(out, (row, other * WIDTH))
        todo = marks[np.uint64(2 * row + word)]
        while todo:
            k, todo = lowest_bit(todo), todo & todo - 1
            rate = further(left, row, start, k)
            a += load(first, (0, k * WIDTH)) * rate
            b += load(second, (0, k * WIDTH)) * rate
        store(out, (row, panel * WIDTH), a)
        store(out, (row, other * WIDTH), b)


@kernel
def _multiply_into(left: Floats, panels: Panels, out: Floats) -> None:
    multiply(left, panels, out, False)


def product(left: Floats, panels: Panels) -> Floats:
    """left @ panels, padded to whole lanes."""
    _multiply_into(left, panels, out := aligned(len(left), len(panels.values) * WIDTH))
    return out


def add_outer_sum(by_results: Floats, rates: Floats, gradient: Floats) -> None:
    """gradient += by_results.T @ rates. Those two may have spare columns."""
    if not _PAYS:
        gradient += products.outer_sum(by_results, rates, gradient.shape)
        return
    # One cache line more, or rows whose length is a power of two would evict each other.
    turned, strip = (aligned(BLOCK, padded(size) + WIDTH // 2) for size in by_results.shape)
    _add_outer_sum(products.packed(by_results, False).values, rates, gradient, turned, strip)


@kernel
def _add_outer_sum(by: Floats, rates: Floats, out: Floats, turned: Floats, strip: Floats) -> None:
    band, none = _band(), len(out) < 0  # a literal would compile each callee once more
    for first in range(0, out.shape[1], BLOCK):
        width = min(BLOCK, out.shape[1] - first)
        transpose(rates[:, first:], turned, len(rates), width)
        _multiply(turned, by, strip[:width], none)
        for top in range(0, len(out), WIDTH):
            height = min(WIDTH, len(out) - top)
            transpose(strip[:, top:], band, width, height)
            for row in range(height):
                sums, terms = out[top + row, first:], band[row]
                for column in range(width):
                    sums[np.uint64(column)] += terms[np.uint64(column)]
