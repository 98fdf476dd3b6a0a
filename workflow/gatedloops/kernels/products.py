"""Matrix products for the sizes of a recurrent step, where a call to BLAS costs too much.

The right-hand matrix is first packed as panels, shaped (columns / WIDTH, rows, WIDTH), each of
which is contiguous and stays in the nearest cache.
"""

import numpy as np

from gatedloops.kernels.jit import TARGET, inline, separate, stay_separate
from gatedloops.kernels.lanes import WIDTH, Floats, Lanes, load, spread, store

DEPTH = 128
"""The rows of a tall matrix that `add_outer_products` packs at once."""

_FOUR_ROWS_FIT_IN_REGISTERS = "+avx512f" in TARGET


@separate
def pack(matrix: Floats, transposed: bool, panels: Floats) -> None:
    """Fill `panels` from `matrix` or its transpose, with zeros after the last column."""
    stay_separate()
    columns = len(matrix) if transposed else matrix.shape[1]
    for panel in range(len(panels)):
        first, count = panel * WIDTH, min(WIDTH, columns - panel * WIDTH)
        for k in range(matrix.shape[1] if transposed else len(matrix)):
            if count == WIDTH and not transposed:
                store(panels, (panel, k, 0), load(matrix, (k, first)))
                continue
            if count < WIDTH:
                store(panels, (panel, k, 0), spread(0))
            for j in range(count):
                panels[panel, k, np.uint64(j)] = _entry(matrix, transposed, k, first + j)


@inline
def _entry(left: Floats, transposed: bool, row: int, k: int) -> float:
    first, second = (k, row) if transposed else (row, k)
    return left[np.uint64(first), np.uint64(second)]  # unsigned, so that no index is wrapped


@inline
def _put(out: Floats, row: int, first: int, value: Lanes, adding: bool) -> None:
    store(out, (row, first), load(out, (row, first)) + value if adding else value)


@separate
def _product(
    left: Floats, transposed: bool, panels: Floats, depth: int, out: Floats, adding: bool
) -> None:
    stay_separate()
    for panel in range(len(panels)):
        row, first = 0, panel * WIDTH
        while _FOUR_ROWS_FIT_IN_REGISTERS and row + 4 <= len(out):
            a = b = c = d = spread(0)
            for k in range(depth):
                weight = load(panels, (panel, k, 0))
                a += weight * _entry(left, transposed, row, k)
                b += weight * _entry(left, transposed, row + 1, k)
                c += weight * _entry(left, transposed, row + 2, k)
                d += weight * _entry(left, transposed, row + 3, k)
            _put(out, row, first, a, adding)
            _put(out, row + 1, first, b, adding)
            _put(out, row + 2, first, c, adding)
            _put(out, row + 3, first, d, adding)
            row += 4
        while row + 2 <= len(out):
            a = b = spread(0)
            for k in range(depth):
                weight = load(panels, (panel, k, 0))
                a += weight * _entry(left, transposed, row, k)
                b += weight * _entry(left, transposed, row + 1, k)
            _put(out, row, first, a, adding)
            _put(out, row + 1, first, b, adding)
            row += 2
        if row < len(out):
            # Four partial sums, since one would wait on each multiplication in turn.
            a = b = c = d = spread(0)
            for k in range(0, depth - 3, 4):
                a += load(panels, (panel, k, 0)) * _entry(left, transposed, row, k)
                b += load(panels, (panel, k + 1, 0)) * _entry(left, transposed, row, k + 1)
                c += load(panels, (panel, k + 2, 0)) * _entry(left, transposed, row, k + 2)
                d += load(panels, (panel, k + 3, 0)) * _entry(left, transposed, row, k + 3)
            for k in range(depth - depth % 4, depth):
                a += load(panels, (panel, k, 0)) * _entry(left, transposed, row, k)
            _put(out, row, first, (a + b) + (c + d), adding)


@inline
def multiply(left: Floats, panels: Floats, out: Floats, adding: bool) -> None:
    """out = left @ panels, or with `adding`, out += that. `left` may have spare columns."""
    _product(left, False, panels, panels.shape[1], out, adding)


@inline
def add_outer_products(left: Floats, right: Floats, out: Floats, scratch: Floats) -> None:
    """out += left.T @ right. `scratch` has room for panels of DEPTH rows."""
    panels = scratch[: out.shape[1] // WIDTH]
    for first in range(0, len(left) if len(out) else 0, DEPTH):
        part = left[first : first + DEPTH]
        pack(right[first : first + DEPTH], False, panels)
        _product(part, True, panels, len(part), out, True)
