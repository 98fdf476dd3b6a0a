"""Keeps labels and keys apart, however many seeds, arms and settings the data turn out to have."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import FixedLocator, MaxNLocator

from gatedloops.plotting.legibility import extent, ink, is_covered, tick_labels

_GAP_POINTS = 2
_CORNERS = [f"{end} {side}" for end in ("upper", "lower") for side in ("right", "left", "center")]
_STRETCHES = np.arange(0.08, 1.3, 0.08)


def lay_out(canvas: Canvas) -> None:
    """Fixes the layout, so that saving the canvas draws it only once."""
    engine = canvas.get_layout_engine()
    assert engine is not None
    engine.execute(canvas)
    if [ax for ax in canvas.axes if ax.axison and _part_ticks(ax)]:
        engine.execute(canvas)
    canvas.set_layout_engine(None)
    for ax in canvas.axes:
        ax.apply_aspect()
        _clear_key(ax)
        if (beyond := extent(ax.title).x1 - canvas.bbox.x1) > 0:
            ax.title.set_x(ax.title.get_position()[0] - beyond / ax.bbox.width)
    canvas.draw_without_rendering()


def _part_ticks(ax: Axes) -> bool:
    """Crowded numbers are thinned, and crowded names slanted. Returns whether any were."""
    labels = tick_labels(ax.xaxis)
    boxes = sorted(map(extent, labels), key=lambda box: box.x0)
    gap = _GAP_POINTS * ax.figure.dpi / 72
    if all(b.x0 - a.x1 > gap for a, b in pairwise(boxes)) or labels[0].get_rotation():
        return False
    if isinstance(ax.xaxis.get_major_locator(), MaxNLocator):
        ax.locator_params(axis="x", nbins=max(2 * (len(labels) + 1) // 3, 2))
    elif set(labels) - set(ax.get_xticklabels()):
        _thin_minor_labels(ax, gap)
    else:
        for label in labels:
            label.set(rotation=45, ha="right", rotation_mode="anchor")
    return True


def _thin_minor_labels(ax: Axes, gap: float) -> None:
    labels, major = tick_labels(ax.xaxis), ax.get_xticklabels()
    taken, kept = [extent(label) for label in labels if label in major], {}
    for label in labels:
        if not extent(label).padded(gap).count_overlaps(taken):
            taken.append(extent(label))
            kept[label.get_position()[0]] = label.get_text()
    ax.xaxis.set_minor_formatter(lambda value, _: kept.get(value, ""))


def _clear_key(ax: Axes) -> None:
    """Moves a key that covers data to a free corner, and lengthens the axis if there is none."""
    legend = ax.get_legend()
    if legend is None or not is_covered(drawn := ink(ax), legend):
        return

    def fits(corners: list[str]) -> bool:
        for corner in corners:
            legend.set_loc(corner)  # type: ignore[arg-type]
            if not is_covered(drawn, legend):
                return True
        return False

    if fits([*_CORNERS, "center right", "center left"]):
        return
    limits, scale = ax.get_ylim(), ax.yaxis.get_transform()
    for minor, fix in ((False, ax.yaxis.set_major_locator), (True, ax.yaxis.set_minor_locator)):
        ticks = ax.get_yticks(minor=minor)
        fix(FixedLocator(ticks[(ticks >= min(limits)) & (ticks <= max(limits))].tolist()))
    low, high = scale.transform(limits)
    for more in _STRETCHES * (high - low):
        for ends, corners in (
            ((low, high + more), _CORNERS[:3]),
            ((low - more, high), _CORNERS[3:]),
        ):
            ax.set_ylim(*scale.inverted().transform(ends))
            drawn = ink(ax)
            if fits(corners):
                return
    ax.set_ylim(limits)
