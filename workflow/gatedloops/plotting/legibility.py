"""Finds what a journal would send back in a figure that has been laid out."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.figure import Figure as Canvas
from matplotlib.legend import Legend
from matplotlib.path import Path
from matplotlib.quiver import Quiver
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Bbox

from gatedloops.plotting.style import SMALL_POINTS

_SLACK_POINTS = 0.75
"""A text's box is a little larger than its ink."""
_MARKER_POINTS = 1.5


class IllegibleWarning(UserWarning):
    """A figure was drawn, with a fault."""


def faults(canvas: Canvas) -> list[str]:
    texts, slack = list(_texts(canvas)), _SLACK_POINTS * canvas.dpi / 72
    boxes = [(text, extent(text).padded(-slack)) for text in texts]
    page = canvas.bbox.padded(4 * slack)
    found = [f"{_said(t)} is too small" for t in texts if float(t.get_fontsize()) < SMALL_POINTS]
    found += [
        f"{_said(text)} runs off the page"
        for text, box in boxes
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    found += [
        f"{_said(a)} overlaps {_said(b)}"
        for (a, one), (b, other) in combinations(boxes, 2)
        if _meet(one, other) and not (_is_slanted(a) and _is_slanted(b))
    ]
    for ax in canvas.axes:
        name = repr(ax.get_title() or ax.get_ylabel() or ax.get_xlabel())
        if (legend := ax.get_legend()) and is_covered(ink(ax), legend):
            found.append(f"the key of {name} covers data")
        if ax.axison and not _has_data(ax):
            found.append(f"{name} is an empty frame")
        elif ax.axison and any(map(_has_no_scale, (ax.xaxis, ax.yaxis))):
            found.append(f"an axis of {name} has one tick")
    return found


def extent(text: Text) -> Bbox:
    """Without an annotation's arrow."""
    return Text.get_window_extent(text)


def tick_labels(axis: Axis) -> list[Text]:
    """Those that are drawn."""
    low, high = sorted(axis.get_view_interval())
    low, high = low - 1e-9 * abs(low), high + 1e-9 * abs(high)
    return [
        label
        for minor in (False, True)
        for label in axis.get_ticklabels(minor)
        if label.get_text() and low <= label.get_position()["xy".index(axis.axis_name)] <= high  # type: ignore[attr-defined]
    ]


def ink(ax: Axes) -> tuple[np.ndarray, list[Path]]:
    """The points and the outlines of all that the axes show, in pixels."""
    points, paths = [np.empty((0, 2))], []
    for line in ax.lines:
        path = line.get_transform().transform_path(line.get_path())
        points += [np.asarray(path.vertices)] * (line.get_marker() != "None")
        paths += [path] * (line.get_linestyle() != "None")
    for marks in ax.collections:
        if isinstance(marks, PathCollection | Quiver):
            points.append(marks.get_offset_transform().transform(marks.get_offsets()))
        elif isinstance(marks, QuadMesh):
            paths.append(_outline(ax.bbox))
        else:
            paths += map(marks.get_transform().transform_path, marks.get_paths())
    paths += [patch.get_transform().transform_path(patch.get_path()) for patch in ax.patches]
    paths += [_outline(ax.bbox) for _ in ax.images]
    paths += [_outline(extent(text)) for text in ax.texts if text.get_text()]
    return np.concatenate(points), [path for path in paths if len(path) > 1]


def is_covered(drawn: tuple[np.ndarray, list[Path]], legend: Legend) -> bool:
    """Or nearly, since a marker reaches beyond its point."""
    (points, paths), box = drawn, legend.get_window_extent()
    if legend.axes is None or (over := Bbox.intersection(box, legend.axes.bbox)) is None:
        return False
    near = over.padded(_MARKER_POINTS * legend.axes.figure.dpi / 72)
    return min(over.size) > 1 and bool(
        near.count_contains(points) or any(p.intersects_bbox(near, filled=False) for p in paths)
    )


def _outline(box: Bbox) -> Path:
    """A zigzag, which any key within the box must cross."""
    heights = np.linspace(box.y0, box.y1, 2 + int(box.height))
    return Path(np.column_stack([np.resize(box.intervalx, len(heights)), heights]))


def _has_data(ax: Axes) -> bool:
    """Lines across the whole axes are guides, and not data."""
    lines = [line for line in ax.lines if line.get_transform() is ax.transData]
    return any(np.isfinite(line.get_xydata()).all(axis=1).any() for line in lines) or bool(
        ax.images or ax.patches or any(len(marks.get_paths()) for marks in ax.collections)
    )


def _has_no_scale(axis: Axis) -> bool:
    """A single tick that was placed by hand names a category."""
    return len(tick_labels(axis)) == 1 and not isinstance(axis.get_major_locator(), FixedLocator)


def _texts(canvas: Canvas) -> Iterator[Text]:
    found, legends = list(canvas.texts), list(canvas.legends)
    for ax in canvas.findobj(Axes):
        found += [child for child in ax.get_children() if isinstance(child, Text)]
        legends += filter(None, [ax.get_legend()])
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            found += [axis.label, axis.get_offset_text(), *tick_labels(axis)]
    found += [text for legend in legends for text in (*legend.get_texts(), legend.get_title())]
    return (text for text in found if text.get_visible() and text.get_text().strip())


def _meet(a: Bbox, b: Bbox) -> bool:
    (left, bottom), (right, top) = a.get_points().tolist()
    (x0, y0), (x1, y1) = b.get_points().tolist()
    return left < x1 and x0 < right and bottom < y1 and y0 < top


def _is_slanted(text: Text) -> bool:
    """Upright boxes round parallel slanted texts overlap, though the texts do not."""
    return text.get_rotation() % 90 != 0


def _said(text: Text) -> str:
    return repr(text.get_text())
