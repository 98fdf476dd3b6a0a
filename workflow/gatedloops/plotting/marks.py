"""Marks that several figures draw."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from gatedloops.plotting.panel import Tables
from gatedloops.plotting.style import COLOURS, RAMP

RATES = {"E": "e_rate_hz", "I": "i_rate_hz"}
RAMP_MAP = LinearSegmentedColormap.from_list("ramp", RAMP)
PUBLISHED_LINE: dict[str, Any] = {"color": COLOURS["published"], "ls": "--", "linewidth": 0.9}


def shades(count: int) -> np.ndarray:
    """Colours for the values of an ordered setting."""
    return RAMP_MAP(np.linspace(0.25, 1, count))


def scatter(count: int) -> np.ndarray:
    """Offsets within ±0.5 that keep the points of `count` seeds apart."""
    return (np.arange(count) * 0.618 + 0.5) % 1 - 0.5


def mean_and_band(
    ax: Axes, data: pd.DataFrame, x: str, y: str, error: str, colour: str, **look: Any
) -> None:
    """`error` is "se" or "sd"."""
    found = data.groupby(x)[y].agg(["mean", {"se": "sem", "sd": "std"}[error]]).astype(float)
    (mean, half), at = found.to_numpy().T, found.index.to_numpy(float)
    ax.fill_between(at, mean - half, mean + half, color=colour, alpha=0.22, linewidth=0)
    ax.plot(at, mean, color=colour, zorder=2.5, **look)


def over_seeds(ax: Axes, data: pd.DataFrame, x: str, y: str, colour: str, label: str = "") -> None:
    """Every seed as a point, their mean as a line, and one sample SD as a band."""
    rows = data.dropna(subset=y)
    mean_and_band(ax, rows, x, y, "sd", colour, label=label)
    ax.plot(rows[x], rows[y], "o", color=colour, markersize=2.6, markeredgewidth=0, alpha=0.7)


def interval(
    ax: Axes, at: float, ends: ArrayLike, colour: str, along: str = "x", width: float = 0.8
) -> None:
    """Within the limits that the axes have. An end that lies past them is an arrowhead."""
    limits = ax.get_xlim() if along == "x" else ax.get_ylim()
    shown, order = np.clip(ends, *limits), 1 if along == "x" else -1
    look: dict[str, Any] = {"color": colour, "scalex": False, "scaley": False, "clip_on": False}
    ax.plot(*[shown, np.full(2, at)][::order], linewidth=width, solid_capstyle="butt", **look)
    for end, limit, head in zip(shown, limits, "<>" if along == "x" else "v^", strict=True):
        if end == limit:
            ax.plot(
                *[end, at][::order], head, markersize=1 + 2.2 * width, markeredgewidth=0, **look
            )


def rate_curves(ax: Axes, data: pd.DataFrame, x: str, x_label: str) -> None:
    for population, column in RATES.items():
        over_seeds(ax, data, x, column, COLOURS[population], population)
    ax.set(xlabel=x_label, ylabel="Mean rate (Hz)")
    ax.legend()


def with_published(
    data: pd.DataFrame, tables: Tables, x: str, places: Mapping[str, float | str]
) -> pd.DataFrame:
    """Add a row for each of these claims, with its `published` value at the given `x`."""
    published = tables["claims"].set_index("claim").published
    rows = [{x: place, "published": published[claim]} for claim, place in places.items()]
    return pd.concat([data.astype({"seed": "Int64"}), pd.DataFrame(rows)], ignore_index=True)


def published_points(ax: Axes, data: pd.DataFrame, x: str, face: str = "none") -> None:
    rows = data.dropna(subset="published")
    diamonds(ax, rows[x], rows.published, face)


def diamonds(
    ax: Axes, x: ArrayLike, y: ArrayLike, face: str = "none", label: str = "Published"
) -> None:
    """Published values. A `face` tells whose they are, where their place does not."""
    if np.size(y):
        look: dict[str, Any] = {"markerfacecolor": face, "markersize": 4, "clip_on": False}
        look["path_effects"] = [withStroke(linewidth=1.6, foreground="w")]
        ax.plot(x, y, "D", color=COLOURS["published"], label=label, mew=0.8, zorder=5, **look)


def whole_numbers(ax: Axes) -> None:
    """Ticks for a count, even one that is the same in every seed."""
    low, high = ax.get_ylim()
    if high - low < 2:
        ax.set_ylim(np.round((low + high) / 2) + np.array([-1.2, 1.2]))
    ax.locator_params(axis="y", integer=True)
