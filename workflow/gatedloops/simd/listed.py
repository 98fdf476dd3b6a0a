"""Products with a right-hand matrix that has few entries, scattered through it.

The other operands are transposed, so that lanes hold a unit's rows and each entry is one scalar.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd.blocks import on_stack, transpose
from gatedloops.simd.jit import inline, kernel, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, Lanes, lanes_of, load, padded, store, total

LARGEST = 1024
"""Of the rows and of the columns, so that the transposed operands fit on the stack."""

_ROWS, _DEPTH, _SIDE, _RUN = 16, 2 * WIDTH, 8, 4
_load, _spread = lanes_of(_ROWS)
_given, _found = (on_stack(np.float32, size, _ROWS) for size in (LARGEST + 1, WIDTH))
_left, _right = (on_stack(np.float32, size, _DEPTH) for size in (LARGEST + 1, _SIDE))


class Entries(NamedTuple):
    """Column j has those from `starts[j]` to `starts[j + 1]`, each with its row and its value.

    Spare entries, in the row past the last, make each column's number a multiple of `_RUN`.
    """

    height: int
    starts: NDArray[np.uint32]
    rows: NDArray[np.uint16]
    values: Floats


def entries_of(support: NDArray[np.bool_]) -> Entries:
    """Room for a matrix that can differ from zero only on its `support`."""
    height, width = support.shape
    counts = np.pad(support.sum(0), (0, padded(width) - width))
    spare = np.arange(_RUN) < -counts[:width, None] % _RUN
    rows = np.minimum(np.hstack([support.T, spare]).nonzero()[1], height).astype(np.uint16)
    starts = np.append(0, np.cumsum(counts + -counts % _RUN)).astype(np.uint32)
    return Entries(height, starts, rows, np.zeros(len(rows), np.float32))


@kernel
def multiply(left: Floats, entries: Entries, out: Floats) -> None:
    """out = left @ entries. `out` is padded to whole lanes."""
    stay_separate()
    (height, starts, rows, values), given, found = entries, _given(), _found()
    for top in range(0, len(out), _ROWS):
        count = min(_ROWS, len(out) - top)
        given[height if count == _ROWS else 0 : height + 1] = 0
        transpose(left[top:], given, count, height)
        for first in range(0, out.shape[1], WIDTH):
            for column in range(np.uint64(first), np.uint64(first + WIDTH)):
                a = b = c = d = _spread(0)
                at, stop = np.uint64(starts[column]), starts[column + np.uint64(1)]
                while at < stop:
                    a += _term(given, rows, values, at, 0)
                    b += _term(given, rows, values, at, 1)
                    c += _term(given, rows, values, at, 2)
                    d += _term(given, rows, values, at, 3)
                    at += np.uint64(_RUN)
                store(found, (column - np.uint64(first), 0), (a + b) + (c + d))
            transpose(found, out[top:, first:], len(found), count)


@inline
def _term(given: Floats, rows: NDArray[np.uint16], values: Floats, at: Any, later: int) -> Lanes:
    entry = at + np.uint64(later)
    return _load(given, (rows[entry], 0)) * values[entry]


@kernel
def add_outer_products(left: Floats, right: Floats, entries: Entries) -> None:
    """entries += left.T @ right. `right` is padded to whole lanes."""
    stay_separate()
    (height, starts, rows, values), sent, by = entries, _left(), _right()
    for top in range(0, len(left), _DEPTH):
        count = min(_DEPTH, len(left) - top)
        sent[height if count == _DEPTH else 0 : height + 1], by[:] = 0, 0
        transpose(left[top:], sent, count, height)
        for first in range(0, right.shape[1], _SIDE):
            if starts[first] == starts[first + _SIDE]:
                continue
            transpose(right[top:, first:], by, count, len(by))
            for column in range(_SIDE):
                early, late = load(by, (column, 0)), load(by, (column, WIDTH))
                for at in range(starts[first + column], starts[first + column + 1]):
                    row = rows[at]
                    values[at] += total(
                        early * load(sent, (row, 0)) + late * load(sent, (row, WIDTH))
                    )
