"""Places for the panels of a mosaic such as "aab;cdd", closed up round those that are missing."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np
from matplotlib.figure import Figure as Canvas
from matplotlib.gridspec import SubplotSpec

type Band = list[tuple[str, float]]
"""Rows of a mosaic, with their heights, that share their columns."""


def bands(layout: str, heights: Sequence[float], letters: Collection[str]) -> list[Band]:
    """Rows that a panel spans, or that are divided alike, stay together so that they line up."""
    spanned: list[Band] = []
    for row, height in zip(layout.split(";"), heights, strict=True):
        if spanned and set(row) & set(spanned[-1][-1][0]) - {"."}:
            spanned[-1].append((row, height))
        else:
            spanned.append([(row, height)])
    kept = filter(None, (_closed_up(band, letters) for band in spanned))
    return [[row for band in alike for row in band] for _, alike in groupby(kept, _edges)]


def places(canvas: Canvas, stack: Sequence[Band]) -> dict[str, SubplotSpec]:
    """Each band has its own grid, so that one's labels leave no gaps in another."""
    outer = canvas.add_gridspec(len(stack), height_ratios=[inches([band]) for band in stack])
    found = {}
    for index, band in enumerate(stack):
        edges, heights = _edges(band), [height for _, height in band]
        cells = np.array([[row[edge] for edge in edges[:-1]] for row, _ in band])
        grid = outer[index].subgridspec(
            *cells.shape, width_ratios=np.diff(edges), height_ratios=heights
        )
        for letter in sorted(set(cells.ravel().tolist()) - {"."}):
            rows, columns = np.nonzero(cells == letter)
            found[letter] = grid[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    return found


def inches(stack: Sequence[Band]) -> float:
    return sum(height for band in stack for _, height in band)


def _closed_up(band: Band, letters: Collection[str]) -> Band:
    """Without the rows and columns that hold only missing panels."""
    rows = [(row, height) for row, height in band if set(row) & set(letters)]
    columns = [
        [cell if cell in letters else "." for cell in column]
        for column in zip(*(row for row, _ in rows), strict=True)
        if set(column) & {*letters, "."}
    ]
    return [("".join(c[index] for c in columns), height) for index, (_, height) in enumerate(rows)]


def _edges(band: Band) -> list[int]:
    width = len(band[0][0])
    inner = [x for x in range(1, width) if any(row[x] != row[x - 1] for row, _ in band)]
    return [0, *inner, width]
