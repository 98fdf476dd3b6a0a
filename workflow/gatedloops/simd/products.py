"""Matrix products for the sizes of a recurrent step, where a call to BLAS costs too much."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.jit import TARGET, inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, Lanes, aligned, load, padded, spread, store

DEPTH = 128
"""The rows of a tall matrix that `add_outer_products` packs at once."""

_FOUR_ROWS_FIT_IN_REGISTERS = "+avx512f" in TARGET

Spans = NDArray[np.int64]


class Panels(NamedTuple):
    """A right-hand matrix, shaped (columns / WIDTH, rows, WIDTH) so that each panel is contiguous.

    Panel p is zero outside the rows from `spans[p, 0]` to `spans[p, 1]`, which are skipped.
    """

    values: Floats
    spans: Spans


@lru_cache
def everything(rows: int, columns: int) -> Spans:
    return np.tile([0, rows], (padded(columns) // WIDTH, 1))


def spans_of(support: NDArray[np.bool_]) -> Spans:
    """The spans of a matrix that can differ from zero only on its `support`."""
    used = np.logical_or.reduceat(support, np.arange(0, support.shape[1], WIDTH), axis=1)
    ends = np.stack([used.argmax(0), len(used) - used[::-1].argmax(0)], axis=1)
    return ends * used.max(0)[:, None]


def room_for(rows: int, columns: int, spans: Spans | None = None) -> Panels:
    values = aligned(padded(columns) // WIDTH, rows, WIDTH)
    return Panels(values, everything(rows, columns) if spans is None else spans)


def packed(matrix: Floats, transposed: bool, spans: Spans | None = None) -> Panels:
    rows, columns = (matrix.T if transposed else matrix).shape
    panels = room_for(rows, columns, spans)
    _pack_into(matrix, transposed, panels.values, panels.spans)
    return panels


@kernel
def _pack_into(matrix: Floats, transposed: bool, values: Floats, spans: Spans) -> None:
    for panel in range(len(values)):
        _pack(matrix, transposed, values, panel, spans[panel, 0], spans[panel, 1])


@separate
def _pack(
    matrix: Floats, transposed: bool, values: Floats, panel: int, start: int, stop: int
) -> None:
    """Copy one panel, with zeros after the last column."""
    stay_separate()
    first = panel * WIDTH
    count = min(WIDTH, (len(matrix) if transposed else matrix.shape[1]) - first)
    for k in range(start, stop):
        if count == WIDTH and not transposed:
            store(values, (panel, k, 0), load(matrix, (k, first)))
            continue
        if count < WIDTH:
            store(values, (panel, k, 0), spread(0))
        for j in range(count):
            values[panel, np.uint64(k), np.uint64(j)] = _entry(matrix, transposed, k, first + j)


@inline
def _entry(left: Floats, transposed: bool, row: int, k: int) -> float:
    first, second = (k, row) if transposed else (row, k)
    return left[np.uint64(first), np.uint64(second)]  # unsigned, so that no index is wrapped


@inline
def _put(out: Floats, row: int, first: int, value: Lanes, adding: bool) -> None:
    store(out, (row, first), load(out, (row, first)) + value if adding else value)


@separate
def _product(
    left: Floats,
    transposed: bool,
    values: Floats,
    panel: int,
    terms: tuple[int, int],
    rows: tuple[int, int],
    out: Floats,
    adding: bool,
) -> None:
    """These `rows` of one panel of the product, as a sum over these `terms`."""
    stay_separate()
    (start, stop), (row, end), first = terms, rows, panel * WIDTH
    while _FOUR_ROWS_FIT_IN_REGISTERS and row + 4 <= end:
        a = b = c = d = spread(0)
        for k in range(start, stop):
            weight = load(values, (panel, k, 0))
            a += weight * _entry(left, transposed, row, k)
            b += weight * _entry(left, transposed, row + 1, k)
            c += weight * _entry(left, transposed, row + 2, k)
            d += weight * _entry(left, transposed, row + 3, k)
        _put(out, row, first, a, adding)
        _put(out, row + 1, first, b, adding)
        _put(out, row + 2, first, c, adding)
        _put(out, row + 3, first, d, adding)
        row += 4
    while row + 2 <= end:
        a = b = spread(0)
        for k in range(start, stop):
            weight = load(values, (panel, k, 0))
            a += weight * _entry(left, transposed, row, k)
            b += weight * _entry(left, transposed, row + 1, k)
        _put(out, row, first, a, adding)
        _put(out, row + 1, first, b, adding)
        row += 2
    if row < end:
        # Four partial sums, since one would wait on each multiplication in turn.
        a = b = c = d = spread(0)
        for k in range(start, stop - 3, 4):
            a += load(values, (panel, k, 0)) * _entry(left, transposed, row, k)
            b += load(values, (panel, k + 1, 0)) * _entry(left, transposed, row, k + 1)
            c += load(values, (panel, k + 2, 0)) * _entry(left, transposed, row, k + 2)
            d += load(values, (panel, k + 3, 0)) * _entry(left, transposed, row, k + 3)
        for k in range(stop - (stop - start) % 4, stop):
            a += load(values, (panel, k, 0)) * _entry(left, transposed, row, k)
        _put(out, row, first, (a + b) + (c + d), adding)


@inline
def multiply(left: Floats, panels: Panels, out: Floats, adding: bool) -> None:
    """out = left @ panels, or with `adding`, out += that. `left` may have spare columns."""
    for panel in range(len(panels.values)):
        terms = (panels.spans[panel, 0], panels.spans[panel, 1])
        _product(left, False, panels.values, panel, terms, (0, len(out)), out, adding)


@inline
def add_outer_products(
    left: Floats, right: Floats, out: Floats, spans: Spans, scratch: Floats
) -> None:
    """out += left.T @ right, within the `spans` of out. `scratch` has panels of DEPTH rows."""
    for first in range(0, len(left) if len(out) else 0, DEPTH):
        part = left[first : first + DEPTH]
        for panel in range(len(spans)):
            rows = (spans[panel, 0], spans[panel, 1])
            _pack(right[first : first + DEPTH], False, scratch, panel, 0, len(part))
            _product(part, True, scratch, panel, (0, len(part)), rows, out, True)


@kernel
def multiply_into(left: Floats, panels: Panels, out: Floats) -> None:
    """Run `multiply` for a caller in Python."""
    for first in range(0, len(out), DEPTH):  # so that these rows stay in the cache
        multiply(left[first : first + DEPTH], panels, out[first : first + DEPTH], False)


@kernel
def add_outer_into(left: Floats, right: Floats, out: Floats, spans: Spans, scratch: Floats) -> None:
    """Run `add_outer_products` for a caller in Python."""
    add_outer_products(left, right, out, spans, scratch)
