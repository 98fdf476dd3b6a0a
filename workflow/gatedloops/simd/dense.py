"""A block of a product with too few zeros to skip, which needs no marks and no transposition."""

from gatedloops.simd.blocks import further
from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import REGISTER, WIDTH, Floats, Lanes, lanes_of, prefetch, store

_PART = 2 * REGISTER
"""The columns of a tile. Six rows of them take 12 registers, and keep both multipliers busy."""

_load, _spread = lanes_of(_PART)


@inline
def _put(out: Floats, row: int, first: int, value: Lanes, adding: bool) -> None:
    store(out, (row, first), _load(out, (row, first)) + value if adding else value)


@inline
def _tile(
    size: int,
    left: Floats,
    at: int,
    down: int,
    along: int,
    panel: Floats,
    out: Floats,
    first: int,
    adding: bool,
) -> None:
    """The first `size` rows of `out`, where that is a constant: 2, 4 or 6."""
    for row in range(size):
        prefetch(out, (row, first))
    for part in range(0, WIDTH, _PART):
        a = b = c = d = e = f = _spread(0)
        for k in range(len(panel)):
            weight, term = _load(panel, (0, k * WIDTH + part)), at + k * along
            a += weight * further(left, 0, term, 0)
            b += weight * further(left, 0, term, down)
            if size > 2:
                c += weight * further(left, 0, term, 2 * down)
                d += weight * further(left, 0, term, 3 * down)
            if size > 4:
                e += weight * further(left, 0, term, 4 * down)
                f += weight * further(left, 0, term, 5 * down)
        _put(out, 0, first + part, a, adding)
        _put(out, 1, first + part, b, adding)
        if size > 2:
            _put(out, 2, first + part, c, adding)
            _put(out, 3, first + part, d, adding)
        if size > 4:
            _put(out, 4, first + part, e, adding)
            _put(out, 5, first + part, f, adding)


@inline
def fetch_ahead(panel: Floats, ahead: int, terms: int, rows: int, start: int, stop: int) -> None:
    """Of so many `terms` from `ahead`, the share that falls to these of the `rows`. None for 0."""
    if ahead:
        share = min(-(-terms // rows), 16)
        for k in range(start * share, min(stop * share, terms)):
            prefetch(panel, (ahead + k, 0))


@separate
def multiply_block(
    left: Floats,
    at: int,
    down: int,
    along: int,
    panel: Floats,
    out: Floats,
    first: int,
    adding: bool,
    ahead: int,
) -> None:
    """One panel of `out`, whose rows are even. Meanwhile it fetches the terms that lie `ahead`.

    Row i's factor of the panel's term k is entry `at + i * down + k * along` of `left`.
    """
    stay_separate()
    done = 0
    while done < len(out):
        rest, own, rows = len(out) - done, at + done * down, out[done:]
        size = 4 if rest == 8 else min(rest, 6)
        if size == 6:
            _tile(6, left, own, down, along, panel, rows, first, adding)
        elif size == 4:
            _tile(4, left, own, down, along, panel, rows, first, adding)
        else:
            _tile(2, left, own, down, along, panel, rows, first, adding)
        fetch_ahead(panel, ahead, len(panel), len(out), done, done + size)
        done += size
