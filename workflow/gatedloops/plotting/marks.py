"""Marks that several figures draw."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from gatedloops.plotting.panel import Tables
from gatedloops.plotting.style import COLOURS

RATES = {"E": "e_rate_hz", "I": "i_rate_hz"}


def over_seeds(ax: Axes, data: pd.DataFrame, x: str, y: str, colour: str, label: str = "") -> None:
    """Every seed as a point, their mean as a line, and one sample SD as a band."""
    rows = data.dropna(subset=y)
    band = {"linewidth": 0, "alpha": 0.15}
    sns.lineplot(rows, x=x, y=y, errorbar="sd", err_kws=band, color=colour, label=label, ax=ax)
    ax.plot(rows[x], rows[y], "o", color=colour, markersize=2, markeredgewidth=0, alpha=0.7)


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
