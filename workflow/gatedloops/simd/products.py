"""Matrix products for the sizes of a recurrent step, where a call to BLAS costs too much.

They skip the zeros of the left-hand matrix, which are half of all rectified rates. So a NaN or an
infinity on the right reaches only the rows in which its factor is not zero.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.blocks import further, on_stack, transpose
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
    prefetch,
    spread,
    store,
)

_WORD = 2 * WIDTH
BLOCK = 2 * _WORD
"""The rows and the terms that are taken at once, so that their panel stays in the nearest cache."""

_square, _panel = on_stack(np.float32, BLOCK, BLOCK), on_stack(np.float32, BLOCK, WIDTH)
_marks, _indices = on_stack(np.int64, 2 * BLOCK), on_stack(np.int64, BLOCK + 2)

_GROUP = 4 if REGISTER == 16 else 2
"""The rows whose sums fit in the registers. A term is skipped if it is zero in all of them."""

_NEAR = 200_000
"""The entries of a matrix above which it pays to fetch each block in advance."""

Marks = NDArray[np.int64]
"""Two words for each row of a block, with a bit for each term that is not zero."""

Indices = Spans = NDArray[np.int64]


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
def _mark(left: Floats, start: int, stop: int, marks: Marks) -> None:
    stay_separate()
    for word in range(2):
        first = start + word * _WORD
        for row in range(len(left)):
            upper = _nonzero(left, row, first + WIDTH, stop) << WIDTH
            marks[np.uint64(2 * row + word)] = _nonzero(left, row, first, stop) | upper


@inline
def _terms_of(marks: Marks, row: int) -> int:
    return count_bits(marks[np.uint64(2 * row)]) + count_bits(marks[np.uint64(2 * row + 1)])


@separate
def _sort(marks: Marks, rows: Indices) -> int:
    """List the rows by their number of terms, and give how many have none."""
    stay_separate()
    before = _indices()
    before[:] = 0
    for row in range(len(rows)):
        before[np.uint64(_terms_of(marks, row) + 1)] += 1
    for terms in range(BLOCK):
        before[terms + 1] += before[terms]
    for row in range(len(rows)):
        terms = np.uint64(_terms_of(marks, row))
        rows[np.uint64(before[terms])] = row
        before[terms] += 1
    return before[0]


@inline
def _put(out: Floats, row: int, first: int, value: Lanes, adding: bool) -> None:
    store(out, (row, first), load(out, (row, first)) + value if adding else value)


@inline
def _rows_of_panel(
    size: int,
    rows: Indices,
    done: int,
    left: Floats,
    marks: Marks,
    terms: tuple[int, int, int],
    panel: Floats,
    out: Floats,
    first: int,
    adding: bool,
) -> None:
    """The next `size` of the `rows`, where that is a constant: 1, 2 or 4."""
    a = b = c = d = spread(0)
    p, q = rows[np.uint64(done)], rows[np.uint64(done + 1 % size)]
    r, s = rows[np.uint64(done + 2 % size)], rows[np.uint64(done + 3 % size)]
    for row in (p, q, r, s):
        prefetch(out, (row, first))
    for word in range(2):
        todo, start = 0, terms[0] + word * _WORD
        for row in (p, q, r, s):
            todo |= marks[np.uint64(2 * row + word)]
        todo &= terms[2] if word else terms[1]
        while todo:
            k, todo = lowest_bit(todo), todo & todo - 1
            weight = load(panel, (start, k * WIDTH))
            a += weight * further(left, p, start, k)
            if size > 1:
                b += weight * further(left, q, start, k)
            elif todo:  # a second sum, since one would wait on each multiplication in turn
                k, todo = lowest_bit(todo), todo & todo - 1
                b += load(panel, (start, k * WIDTH)) * further(left, p, start, k)
            if size > 2:
                c += weight * further(left, r, start, k)
                d += weight * further(left, s, start, k)
    _put(out, p, first, a if size > 1 else a + b, adding)
    if size > 1:
        _put(out, q, first, b, adding)
    if size > 2:
        _put(out, r, first, c, adding)
        _put(out, s, first, d, adding)


@separate
def _product(
    rows: Indices,
    left: Floats,
    marks: Marks,
    terms: tuple[int, int, int],
    panel: Floats,
    out: Floats,
    first: int,
    adding: bool,
    ahead: int,
) -> None:
    """These `rows` of one panel. `terms` has a block's first, and two words of those that count.

    Meanwhile it fetches the block that lies `ahead` by so many terms, if that is not 0.
    """
    stay_separate()
    done, share = 0, min(-(-BLOCK // len(rows)), 16) if ahead else 0
    while done + _GROUP <= len(rows):
        for k in range(done * share, min((done + _GROUP) * share, BLOCK)):
            prefetch(panel, (terms[0] + ahead + k, 0))
        _rows_of_panel(_GROUP, rows, done, left, marks, terms, panel, out, first, adding)
        done += _GROUP
    if _GROUP > 2 and done + 2 <= len(rows):
        _rows_of_panel(2, rows, done, left, marks, terms, panel, out, first, adding)
        done += 2
    if done < len(rows):
        _rows_of_panel(1, rows, done, left, marks, terms, panel, out, first, adding)


@inline
def multiply(left: Floats, panels: Panels, out: Floats, adding: bool) -> None:
    """out = left @ panels, or with `adding`, out += that. `left` may have spare columns."""
    _multiply(left, panels.values, panels.spans, out, np.bool_(adding))


@separate
def _multiply(left: Floats, values: Floats, spans: Spans, out: Floats, adding: bool) -> None:
    stay_separate()
    marks, depth, order = _marks(), values.shape[1], _indices()
    for row in range(min(BLOCK, len(out))):
        order[row] = row
    for top in range(0, len(out), BLOCK):
        rows = order[: min(BLOCK, len(out) - top)]
        part, result = left[top : top + len(rows)], out[top:]
        for block in range(0, max(depth, 1), BLOCK):
            _mark(part, block, depth, marks)
            for panel in range(len(values)):
                start, stop = spans[panel, 0] - block, spans[panel, 1] - block
                if start >= BLOCK or (start < 0 and stop <= 0):
                    continue
                low = _below(stop) & ~_below(start)
                terms = (block, low, _below(stop - _WORD) & ~_below(start - _WORD))
                first, begun = panel * WIDTH, adding or start < 0
                ahead = depth if panel + 1 < len(values) else BLOCK - panel * depth
                ahead *= values.size > _NEAR
                _product(rows, part, marks, terms, values[panel], result, first, begun, ahead)


@inline
def add_outer_products(left: Floats, right: Floats, out: Floats, spans: Spans) -> None:
    """out += left.T @ right, within the `spans` of out."""
    for top in range(0, len(out), BLOCK):
        _add_strip(left, top, right, out[top : top + BLOCK], spans)


@separate
def _add_strip(left: Floats, top: int, right: Floats, strip: Floats, spans: Spans) -> None:
    """Rows from `top`. Units that are active as often mostly are so together, and are grouped."""
    stay_separate()
    marks, order, rows, turned, panel = _marks(), _indices(), _indices(), _square(), _panel()
    none, every, adding = np.int64(0), np.int64(-1), np.bool_(True)  # not literals, to compile once
    terms, height = (none, every, every), len(strip)
    for block in range(0, len(left), BLOCK):
        depth = min(BLOCK, len(left) - block)
        transpose(left[block:, top:], turned, depth, height)
        _mark(turned[:height], none, depth, marks)
        active = order[_sort(marks, order[:height]) : height]
        for index in range(len(spans)):
            start, stop, count = spans[index, 0] - top, spans[index, 1] - top, 0
            for row in active:
                rows[np.uint64(count)] = row
                count += (start <= row) & (row < stop)
            if count:
                first = index * WIDTH
                _copy_panel(right[block : block + depth], first, panel)
                _product(rows[:count], turned, marks, terms, panel, strip, first, adding, none)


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
    (post, pre), gradient = shape, aligned(*shape)
    # One cache line more, or rows whose length is a power of two would evict each other.
    strip = aligned(BLOCK, padded(post) + WIDTH // 2)
    _outer_sum_into(rates, by_results, gradient, everything(pre, post), strip)
    return gradient


@kernel
def _outer_sum_into(left: Floats, right: Floats, out: Floats, spans: Spans, strip: Floats) -> None:
    for top in range(0, out.shape[1], BLOCK):
        part = strip[: min(BLOCK, out.shape[1] - top)]
        part[:] = 0
        _add_strip(left, top, right, part, spans)
        transpose(part, out[:, top:], len(part), len(out))


def unturned(gradient: Floats, rows: int) -> Floats:
    """The matrix with that many rows whose transpose fills the first columns of `gradient`."""
    matrix = np.empty((rows, len(gradient)), np.float32)
    _transpose_into(gradient, matrix)
    return matrix


@kernel
def _transpose_into(source: Floats, target: Floats) -> None:
    transpose(source, target, len(source), len(target))
