"""Marks that several figures draw."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from gatedloops.plotting.panel import Tables
from gatedloops.plotting.style import COLOURS

RATES = {"E": "e_rate_hz", "I": "i_rate_hz"}


def over_seeds(ax: Axes, data: pd.DataFrame, x: str, y: str, colour: str, label: str = "") -> None:
    """Every seed as a point, their mean as a line, and one sample SD as a band."""
    rows = data.dropna(subset=y)
    band = {"linewidth": 0, "alpha": 0.15}
    sns.lineplot(rows, x=x, y=y, errorbar="sd", err_kws=band, color=colour, label=label, ax=ax)
    ax.plot(rows[x], rows[y], "o", color=colour, markersize=2, markeredgewidth=0, alpha=0.7)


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
            ax.plot(*[end, at][::order], head, markersize=2.5, markeredgewidth=0, **look)


def rate_curves(ax: Axes, data: pd.DataFrame, x: str, x_label: str) -> None:
    for population, column in RATES.items():
        over_seeds(ax, data, x, column, COLOURS[population], population)
    ax.set(xlabel=x_label, ylabel="Mean rate (Hz)")


def with_published(
    data: pd.DataFrame, tables: Tables, x: str, places: Mapping[str, float | str]
) -> pd.DataFrame:
    """Add a row for each of these claims, with its `published` value at the given `x`."""
    published = tables["claims"].set_index("claim").published
    rows = [{x: place, "published": published[claim]} for claim, place in places.items()]
    return pd.concat([data.astype({"seed": "Int64"}), pd.DataFrame(rows)], ignore_index=True)


def published_points(
    ax: Axes, data: pd.DataFrame, x: str, colour: str = COLOURS["published"]
) -> None:
    rows = data.dropna(subset="published")
    look: dict[str, Any] = {"markerfacecolor": "none", "markersize": 5, "clip_on": False}
    ax.plot(rows[x], rows.published, "D", color=colour, label="Published", **look)
