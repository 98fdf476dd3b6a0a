"""Matrix products for the sizes of a recurrent step, where a call to BLAS costs too much.

They skip the zeros of the left-hand matrix where those are many, as they are in rectified rates. So
a NaN or an infinity on the right may not reach a row in which its factor is zero.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.simd import dense
from gatedloops.simd.blocks import on_stack, transpose
from gatedloops.simd.jit import inline, kernel, separate, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, aligned, load, padded, spread, store
from gatedloops.simd.tiles import (
    BLOCK,
    density,
    mark,
    multiply_block,
    room_for_marks,
    room_for_rows,
    sort_rows,
    terms_within,
)

_square, _panel = on_stack(np.float32, BLOCK, BLOCK), on_stack(np.float32, BLOCK, WIDTH)

_NEAR = 200_000
"""The entries of a matrix above which it pays to fetch each block in advance."""

_DENSE = 0.75
"""The `density` from which it is quicker to skip no term."""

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
def multiply(left: Floats, panels: Panels, out: Floats, adding: bool) -> None:
    """out = left @ panels, or with `adding`, out += that. `left` may have spare columns."""
    _multiply(left, panels.values, panels.spans, out, np.bool_(adding))  # type: ignore[arg-type]


@inline
def _pair_up(rows: int) -> bool:
    """Then dense tiles round as the others do, and the choice between them changes no result."""
    return rows >= 4 and rows % 2 == 0


@separate
def _multiply(left: Floats, values: Floats, spans: Spans, out: Floats, adding: bool) -> None:
    stay_separate()
    marks, depth, order = room_for_marks(), values.shape[1], room_for_rows()
    width, one = left.shape[1], len(out) * 0 + 1  # a literal would compile the callee once more
    for row in range(min(BLOCK, len(out))):
        order[row] = row
    for top in range(0, len(out), BLOCK):
        rows = order[: min(BLOCK, len(out) - top)]
        part, result = left[top : top + len(rows)], out[top : top + len(rows)]
        for block in range(0, max(depth, 1), BLOCK):
            skips = (
                not _pair_up(len(rows)) or density(part, block, min(block + BLOCK, depth)) < _DENSE
            )
            if skips:
                mark(part, block, depth, marks)
            for panel in range(len(values)):
                start, stop = spans[panel, 0] - block, spans[panel, 1] - block
                if start >= BLOCK or (start < 0 and stop <= 0):
                    continue
                first, begun, right = panel * WIDTH, adding or start < 0, values[panel]
                ahead = depth if panel + 1 < len(values) else BLOCK - panel * depth
                ahead *= values.size > _NEAR
                if skips:
                    terms = terms_within(block, start, stop)
                    multiply_block(rows, part, marks, terms, right, result, first, begun, ahead)
                    continue
                at = block + max(start, 0)
                right = right[at : block + min(stop, BLOCK)]
                dense.multiply_block(part, at, width, one, right, result, first, begun, ahead)


@inline
def add_outer_products(left: Floats, right: Floats, out: Floats, spans: Spans) -> None:
    """out += left.T @ right, within the `spans` of out."""
    for top in range(0, len(out), BLOCK):
        _add_strip(left, top, right, out[top : top + BLOCK], spans)


@separate
def _add_strip(left: Floats, top: int, right: Floats, strip: Floats, spans: Spans) -> None:
    """Rows from `top`. Units that are active as often mostly are so together, and are grouped."""
    stay_separate()
    marks, order, rows = room_for_marks(), room_for_rows(), room_for_rows()
    turned, panel = _square(), _panel()
    none, height = len(strip) * 0, len(strip)  # literals would compile each callee once more
    terms, adding = terms_within(none, none, none + BLOCK), none == 0
    in_pairs = _pair_up(height)
    for end in spans.flat:
        in_pairs &= end % 2 == 0
    for block in range(0, len(left), BLOCK):
        depth = min(BLOCK, len(left) - block)
        sent, by = left[block : block + depth], right[block : block + depth]
        if in_pairs and density(sent, top, top + height) == 1:
            _add_densely(sent, top, by, strip, spans, panel)
            continue
        transpose(sent[:, top:], turned, depth, height)
        mark(turned[:height], none, depth, marks)
        active = order[sort_rows(marks, order[:height]) : height]
        for index in range(len(spans)):
            start, stop, count = spans[index, 0] - top, spans[index, 1] - top, 0
            for row in active:
                rows[np.uint64(count)] = row
                count += (start <= row) & (row < stop)
            if count:
                first = index * WIDTH
                _copy_panel(by, first, panel)
                multiply_block(
                    rows[:count], turned, marks, terms, panel, strip, first, adding, none
                )


@inline
def _add_densely(
    left: Floats, top: int, right: Floats, strip: Floats, spans: Spans, panel: Floats
) -> None:
    none, terms, width = len(strip) * 0, panel[: len(left)], left.shape[1]
    for index in range(len(spans)):
        start, stop = max(spans[index, 0], top), min(spans[index, 1], top + len(strip))
        if start < stop:
            first, sums = index * WIDTH, strip[start - top : stop - top]
            _copy_panel(right, first, panel)
            dense.multiply_block(left, start, none + 1, width, terms, sums, first, none == 0, none)


@kernel
def multiply_into(left: Floats, panels: Panels, out: Floats, adding: bool) -> None:
    """Run `multiply` for a caller in Python."""
    multiply(left, panels, out, adding)


def product(left: Floats, panels: Panels) -> Floats:
    """left @ panels, padded to whole lanes."""
    multiply_into(left, panels, out := aligned(len(left), len(panels.values) * WIDTH), False)
    return out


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
