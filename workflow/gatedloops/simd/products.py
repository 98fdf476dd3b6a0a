"""Matrix products for the sizes of a recurrent step, where a call to BLAS costs too much.

They skip the zeros of the left-hand matrix, which are half of all rectified rates. So a NaN or an
infinity on the right reaches only the rows in which its factor is not zero.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.blocks import on_stack, transpose
from gatedloops.simd.jit import inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import (
    REGISTER,
    WIDTH,
    Floats,
    Lanes,
    aligned,
    bits,
    count_bits,
    load,
    lowest_bit,
    padded,
    spread,
    store,
    zeros,
)

_WORD = 2 * WIDTH
BLOCK = 2 * _WORD
"""The rows and the terms that are taken at once, so that their panel stays in the nearest cache."""

_square, _panel = on_stack(np.float32, BLOCK, BLOCK), on_stack(np.float32, BLOCK, WIDTH)
_marks = on_stack(np.int64, 2 * BLOCK)

_GROUP, _COST_ALONE = (4, 2.0) if REGISTER == 16 else (2, 1.3)
"""The rows whose sums fit in the registers, and the relative cost of a term outside a group."""

Marks = NDArray[np.int64]
"""Two words for each row of a block, with a bit for each term that is not zero."""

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
    pack_into(matrix, transposed, *panels)
    return panels


@kernel
def pack_into(matrix: Floats, transposed: bool, values: Floats, spans: Spans) -> None:
    """Fill the panels, with zeros after the last column."""
    for panel in range(len(values)):
        first, start, stop = panel * WIDTH, spans[panel, 0], spans[panel, 1]
        target = values[panel, start:stop]
        if not transposed:
            _copy_panel(matrix[start:stop], first, target)
            continue
        count = min(WIDTH, len(matrix) - first)
        if count < WIDTH:
            target[:] = 0
        transpose(matrix[first:, start:], target, count, stop - start)


@inline
def _copy_panel(matrix: Floats, first: int, target: Floats) -> None:
    count = matrix.shape[1] - first
    for k in range(len(matrix)):
        if count >= WIDTH:
            store(target, (k, 0), load(matrix, (k, first)))
            continue
        store(target, (k, 0), spread(0))
        for j in range(count):
            target[np.uint64(k), np.uint64(j)] = _entry(matrix, k, first + j)


@inline
def _entry(matrix: Floats, row: int, k: int) -> float:
    return matrix[np.uint64(row), np.uint64(k)]  # unsigned, so that no index is wrapped


@inline
def _below(count: int) -> int:
    """A word in which that many of the lowest bits are set, or none, or all."""
    return -1 if count >= _WORD else (1 << max(count, 0)) - 1


@inline
def _nonzero(left: Floats, row: int, first: int, stop: int) -> int:
    if first >= stop:
        return 0
    if first + WIDTH <= left.shape[1]:
        return ~bits(load(left, (row, first)) == 0) & _below(min(WIDTH, stop - first))
    return _below(stop - first)  # lanes would reach beyond the array, so none is skipped


@separate
def _mark(left: Floats, start: int, stop: int, marks: Marks) -> bool:
    """Mark a block of terms. Says whether rows share enough of them to be quicker in groups."""
    stay_separate()
    alone = grouped = 0
    for word in range(2):
        first, shared = start + word * _WORD, 0
        for row in range(len(left)):
            own = _nonzero(left, row, first, stop)
            own |= _nonzero(left, row, first + WIDTH, stop) << WIDTH
            marks[np.uint64(2 * row + word)] = own
            alone, shared = alone + count_bits(own), shared | own
            if row % _GROUP == _GROUP - 1:
                grouped, shared = grouped + _GROUP * count_bits(shared), 0
    return grouped <= _COST_ALONE * alone


@inline
def _put(out: Floats, row: int, first: int, value: Lanes, adding: bool) -> None:
    store(out, (row, first), load(out, (row, first)) + value if adding else value)


@inline
def _rows_of_panel(
    size: int,
    row: int,
    left: Floats,
    marks: Marks,
    terms: tuple[int, int, int],
    panel: Floats,
    out: Floats,
    first: int,
    adding: bool,
) -> None:
    """`size` rows, which is a constant: 1, 2 or 4."""
    a = b = c = d = spread(0)
    for word in range(2):
        todo, start = 0, terms[0] + word * _WORD
        for member in range(size):
            todo |= marks[np.uint64(2 * (row + member) + word)]
        todo &= terms[2] if word else terms[1]
        while todo:
            k, todo = lowest_bit(todo), todo & todo - 1
            weight = load(panel, (start, k * WIDTH))
            a += weight * _entry(left, row, start + k)
            if size > 1:
                b += weight * _entry(left, row + 1, start + k)
            elif todo:  # a second sum, since one would wait on each multiplication in turn
                k, todo = lowest_bit(todo), todo & todo - 1
                b += load(panel, (start, k * WIDTH)) * _entry(left, row, start + k)
            if size > 2:
                c += weight * _entry(left, row + 2, start + k)
                d += weight * _entry(left, row + 3, start + k)
    _put(out, row, first, a if size > 1 else a + b, adding)
    if size > 1:
        _put(out, row + 1, first, b, adding)
    if size > 2:
        _put(out, row + 2, first, c, adding)
        _put(out, row + 3, first, d, adding)


@separate
def _product(
    left: Floats,
    marks: Marks,
    grouped: bool,
    terms: tuple[int, int, int],
    panel: Floats,
    rows: tuple[int, int],
    out: Floats,
    first: int,
    adding: bool,
) -> None:
    """These `rows` of one panel. `terms` has a block's first, and two words of those that count."""
    stay_separate()
    row, end = rows
    while grouped and _GROUP == 4 and row + 4 <= end:
        _rows_of_panel(4, row, left, marks, terms, panel, out, first, adding)
        row += 4
    while grouped and row + 2 <= end:
        _rows_of_panel(2, row, left, marks, terms, panel, out, first, adding)
        row += 2
    while row < end:
        _rows_of_panel(1, row, left, marks, terms, panel, out, first, adding)
        row += 1


@inline
def multiply(left: Floats, panels: Panels, out: Floats, adding: bool) -> None:
    """out = left @ panels, or with `adding`, out += that. `left` may have spare columns."""
    _multiply(left, panels.values, panels.spans, out, np.bool_(adding))


@separate
def _multiply(left: Floats, values: Floats, spans: Spans, out: Floats, adding: bool) -> None:
    stay_separate()
    marks, depth = _marks(), values.shape[1]
    grouped = np.bool_(True)  # always, so that a row is rounded alike whatever the others hold
    for top in range(0, len(out), BLOCK):
        rows = (np.int64(0), min(BLOCK, len(out) - top))
        part, result = left[top : top + rows[1]], out[top:]
        for block in range(0, max(depth, 1), BLOCK):
            _mark(part, block, depth, marks)
            for panel in range(len(values)):
                start, stop = spans[panel, 0] - block, spans[panel, 1] - block
                if start >= BLOCK or (start < 0 and stop <= 0):
                    continue
                low = _below(stop) & ~_below(start)
                terms = (block, low, _below(stop - _WORD) & ~_below(start - _WORD))
                first, begun = panel * WIDTH, adding or start < 0
                _product(part, marks, grouped, terms, values[panel], rows, result, first, begun)


@separate
def add_outer_products(left: Floats, right: Floats, out: Floats, spans: Spans) -> None:
    """out += left.T @ right, within the `spans` of out."""
    stay_separate()
    marks, turned, panel = _marks(), _square(), _panel()
    terms = (np.int64(0), np.int64(-1), np.int64(-1))
    for top in range(0, len(out), BLOCK):
        height, result = min(BLOCK, len(out) - top), out[top:]
        for block in range(0, len(left), BLOCK):
            depth = min(BLOCK, len(left) - block)
            transpose(left[block:, top:], turned, depth, height)
            grouped = _mark(turned[:height], np.int64(0), depth, marks)
            for index in range(len(spans)):
                rows = (max(spans[index, 0] - top, 0), min(spans[index, 1] - top, height))
                if rows[0] < rows[1]:
                    first, adding = index * WIDTH, np.bool_(True)
                    _copy_panel(right[block : block + depth], first, panel)
                    _product(turned, marks, grouped, terms, panel, rows, result, first, adding)


@kernel
def multiply_into(left: Floats, panels: Panels, out: Floats, adding: bool) -> None:
    """Run `multiply` for a caller in Python."""
    multiply(left, panels, out, adding)


def product(left: Floats, panels: Panels) -> Floats:
    """left @ panels, padded to whole lanes."""
    multiply_into(left, panels, out := aligned(len(left), len(panels.values) * WIDTH), False)
    return out


@kernel
def add_outer_into(left: Floats, right: Floats, out: Floats, spans: Spans) -> None:
    """Run `add_outer_products` for a caller in Python."""
    add_outer_products(left, right, out, spans)


def outer_sum(by_results: Floats, rates: Floats, shape: tuple[int, ...]) -> Floats:
    """by_results.T @ rates, cut to this shape: the gradient of a matrix. `rates` may be sparse."""
    post, pre = shape
    add_outer_into(rates, by_results, turned := zeros(pre, padded(post)), everything(pre, post))
    return unturned(turned, post)


def unturned(gradient: Floats, rows: int) -> Floats:
    """The matrix with that many rows whose transpose fills the first columns of `gradient`."""
    matrix = np.empty((rows, len(gradient)), np.float32)
    _transpose_into(gradient, matrix)
    return matrix


@kernel
def _transpose_into(source: Floats, target: Floats) -> None:
    transpose(source, target, len(source), len(target))
