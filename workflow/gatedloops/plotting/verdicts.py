"""Rows of the ledger as a forest plot, in the colours of their verdicts."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks, ratios
from gatedloops.plotting.panel import Panel
from gatedloops.plotting.style import COLOURS, SMALL_POINTS

_COLUMNS = ["claim", "published", "ours", "low", "high", "unit", "verdict", "fidelity"]


def panel(title: str, ledger: pd.DataFrame, names: Mapping[str, str], label: str) -> Panel:
    """`names` has the text beside each claim. Claims that were not run are left out."""
    rows = ledger.set_index("claim").loc[list(names)].reset_index()[_COLUMNS]
    named = rows.assign(name=list(names.values())).dropna(subset="ours")
    return Panel(title, partial(forest, label=label), named)


def marked(data: pd.DataFrame) -> dict[str, Any]:
    """In the colour of the verdict, and open if we departed from the source."""
    faces = data.verdict.map(COLOURS).mask(data.fidelity == "departed", "white")
    return {"facecolors": list(faces), "edgecolors": "k", "linewidths": 0.4}


def forest(ax: Axes, data: pd.DataFrame, label: str) -> None:
    """Ratios get a logarithmic axis. Each row's verdict is written at its right.

    A star marks a departure from the source.
    """
    heights, are_ratios = range(len(data)), (data.unit == "×").all()
    if are_ratios:
        ax.set_xlim(ratios.limits(data.assign(effect=data.ours), 1.25))
        arms.log_axis(ax, "x")
    else:
        ends = np.append(data[["ours", "low", "high", "published"]].to_numpy(float), 0)
        low, high = ends[np.isfinite(ends)].min(), ends[np.isfinite(ends)].max()
        room = 0.08 * (high - low) or 1
        ax.set_xlim(low - room, high + room)
    ax.axvline(int(are_ratios), color=COLOURS["neutral"], linewidth=0.6, zorder=0)
    beside = ax.get_yaxis_transform()
    for height, row in enumerate(data.itertuples()):
        marks.interval(ax, height, (row.low, row.high), COLOURS[row.verdict], width=1.8)
        words = row.verdict + "*" * (row.fidelity == "departed")
        ax.text(1.05, height, words, transform=beside, va="center", size=SMALL_POINTS)
    ax.scatter(data.ours, heights, 14, zorder=3, **marked(data.assign(fidelity="")))
    look: dict[str, Any] = {"markerfacecolor": "none", "markersize": 4, "markeredgewidth": 0.7}
    ax.plot(data.published, heights, "D", color=COLOURS["published"], **look)
    ax.set(yticks=heights, yticklabels=data.name, ylim=(len(data) - 0.4, -0.6), xlabel=label)
    ax.tick_params(axis="y", length=0)
