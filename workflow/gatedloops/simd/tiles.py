"""A block of a product, in tiles of a few rows by one panel whose sums stay in the registers."""

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.blocks import further, on_stack
from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import (
    REGISTER,
    WIDTH,
    Floats,
    Lanes,
    bits,
    count_bits,
    lanes_of,
    load,
    lowest_bit,
    prefetch,
    spread,
    store,
)

_WORD = 2 * WIDTH
BLOCK = 2 * _WORD
"""The rows and the terms that are taken at once, so that their panel stays in the nearest cache."""

_GROUP = 4 if REGISTER == 16 else 2
"""The rows whose sums fit in the registers. A term is skipped if it is zero in all of them."""

_DENSE_GROUP = 6
"""With 16 registers, so many rows by half a panel are quicker where there is nothing to skip."""

_load_half, _spread_half = lanes_of(WIDTH // 2)

Marks = NDArray[np.int64]
"""Two words for each row of a block, with a bit for each term that is not zero."""

Indices = NDArray[np.int64]
Terms = tuple[int, int, int]
"""A block's first term, and two words with a bit for each that counts."""

room_for_marks, room_for_rows = on_stack(np.int64, 2 * BLOCK), on_stack(np.int64, BLOCK + 2)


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
def mark(left: Floats, start: int, stop: int, marks: Marks) -> None:
    """Mark the block of terms from `start`. None is marked from `stop` on."""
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
def sort_rows(marks: Marks, rows: Indices) -> int:
    """List the rows by their number of terms, and give how many have none."""
    stay_separate()
    before = room_for_rows()
    before[:] = 0
    for row in range(len(rows)):
        before[np.uint64(_terms_of(marks, row) + 1)] += 1
    for terms in range(BLOCK):
        before[terms + 1] += before[terms]
    for row in range(len(rows)):
        place = np.uint64(_terms_of(marks, row))
        rows[np.uint64(before[place])] = row
        before[place] += 1
    return before[0]


@inline
def _put_half(out: Floats, row: int, first: int, value: Lanes, adding: bool) -> None:
    store(out, (row, first), _load_half(out, (row, first)) + value if adding else value)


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
    terms: Terms,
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


@inline
def _dense_rows(
    rows: Indices,
    left: Floats,
    marks: Marks,
    terms: Terms,
    panel: Floats,
    out: Floats,
    first: int,
    adding: bool,
) -> bool:
    """The first `_DENSE_GROUP` of the `rows`, if they all have the same terms."""
    p, q, r, s, t, u = rows[0], rows[1], rows[2], rows[3], rows[4], rows[5]
    low, high = marks[np.uint64(2 * p)], marks[np.uint64(2 * p + 1)]
    for row in (q, r, s, t, u):
        if marks[np.uint64(2 * row)] != low or marks[np.uint64(2 * row + 1)] != high:
            return False
    for row in (p, q, r, s, t, u):
        prefetch(out, (row, first))
    for half in range(0, WIDTH, WIDTH // 2):
        a = b = c = d = e = f = _spread_half(0)
        for word in range(2):
            todo, start = high & terms[2] if word else low & terms[1], terms[0] + word * _WORD
            while todo:
                k, todo = lowest_bit(todo), todo & todo - 1
                weight = _load_half(panel, (start, k * WIDTH + half))
                a += weight * further(left, p, start, k)
                b += weight * further(left, q, start, k)
                c += weight * further(left, r, start, k)
                d += weight * further(left, s, start, k)
                e += weight * further(left, t, start, k)
                f += weight * further(left, u, start, k)
        _put_half(out, p, first + half, a, adding)
        _put_half(out, q, first + half, b, adding)
        _put_half(out, r, first + half, c, adding)
        _put_half(out, s, first + half, d, adding)
        _put_half(out, t, first + half, e, adding)
        _put_half(out, u, first + half, f, adding)
    return True


@separate
def multiply_block(
    rows: Indices,
    left: Floats,
    marks: Marks,
    terms: Terms,
    panel: Floats,
    out: Floats,
    first: int,
    adding: bool,
    ahead: int,
) -> None:
    """These `rows` of one panel.

    Meanwhile it fetches the block that lies `ahead` by so many terms, if that is not 0.
    """
    stay_separate()
    done, share = 0, min(-(-BLOCK // len(rows)), 16) if ahead else 0
    while done + _GROUP <= len(rows):
        size = _DENSE_GROUP
        if not (
            _GROUP == 2
            and done + size <= len(rows)
            and _dense_rows(rows[done:], left, marks, terms, panel, out, first, adding)
        ):
            size = _GROUP
            _rows_of_panel(_GROUP, rows, done, left, marks, terms, panel, out, first, adding)
        for k in range(done * share, min((done + size) * share, BLOCK)):
            prefetch(panel, (terms[0] + ahead + k, 0))
        done += size
    if _GROUP > 2 and done + 2 <= len(rows):
        _rows_of_panel(2, rows, done, left, marks, terms, panel, out, first, adding)
        done += 2
    if done < len(rows):
        _rows_of_panel(1, rows, done, left, marks, terms, panel, out, first, adding)


@inline
def terms_within(block: int, start: int, stop: int) -> Terms:
    """Those of the block that begins at this term. `start` and `stop` count from there."""
    low, high = _below(stop) & ~_below(start), _below(stop - _WORD) & ~_below(start - _WORD)
    return block, low, high
