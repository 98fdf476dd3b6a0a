"""A block of a product, in tiles of a few rows by one panel whose sums stay in the registers."""

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.blocks import further, on_stack
from gatedloops.simd.dense import fetch_ahead
from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import (
    REGISTER,
    WIDTH,
    Floats,
    Lanes,
    bits,
    count_bits,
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
def density(left: Floats, start: int, stop: int) -> float:
    """The share of these terms that `mark` would mark in the middle row and the last."""
    count = 0
    for first in range(start, stop, WIDTH):
        for row in (len(left) // 2, len(left) - 1):
            count += count_bits(_nonzero(left, row, first, stop))
    return count / (2 * max(stop - start, 1))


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
    done = 0
    while done + _GROUP <= len(rows):
        _rows_of_panel(_GROUP, rows, done, left, marks, terms, panel, out, first, adding)
        fetch_ahead(panel[terms[0] :], ahead, BLOCK, len(rows), done, done + _GROUP)
        done += _GROUP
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
