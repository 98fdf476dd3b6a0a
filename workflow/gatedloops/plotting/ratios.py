"""Forest plots of the tables of `statistics.comparisons`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator

from gatedloops.plotting import arms, marks
from gatedloops.plotting.style import COLOURS, INK, OLIVE, VIOLET

COLUMNS = ["effect", "low", "high", "bound", "q", "n", "n_censored", "published", "support"]

_SUPPORT = {"for": VIOLET, "against": INK, "undecided": OLIVE}


def limits(data: pd.DataFrame, room: float = 1.5) -> tuple[float, float]:
    """For a logarithmic axis that shows 1 and every finite ratio."""
    ends = np.append(data[["effect", "low", "high", "published"]].to_numpy(float), 1)
    ends = ends[np.isfinite(ends) & (ends > 0)]
    return ends.min() / room, ends.max() * room


def forest(ax: Axes, data: pd.DataFrame, row: str) -> None:
    """A filled point has q < 0.05. A cross marks a ratio that censoring leaves unknown."""
    for height, ratio in enumerate(data.itertuples()):
        colour = arms.colour_of(ratio.coupling) if row == "coupling" else _SUPPORT[ratio.support]
        marks.interval(ax, height, (ratio.low, ratio.high), colour)
        ax.plot(
            ratio.effect,
            height,
            "x" if ratio.bound == "neither" else "o",
            color=colour,
            markersize=3.2,
            markeredgewidth=0.7,
            markerfacecolor=colour if ratio.q < 0.05 else "w",
        )
    ax.axvline(1, color=COLOURS["neutral"], linewidth=0.6, zorder=0)
    for published in data.published.dropna().unique():
        ax.axvline(published, zorder=0, **marks.PUBLISHED_LINE)
    ax.set(
        yticks=range(len(data)),
        yticklabels=list(map(arms.name_of, data[row])),
        ylim=(len(data) - 0.5, -0.5),
    )
    ax.tick_params(axis="y", length=0)
    arms.log_axis(ax, "x")


def tally(ax: Axes, data: pd.DataFrame) -> None:
    """A key beside the axes, which counts the rows for the claim, against it and undecided."""
    handles = [
        Line2D([], [], color=colour, label=f"{(data.support == name).sum()} {name}")
        for name, colour in _SUPPORT.items()
    ]
    ax.legend(handles=handles, loc="center left", bbox_to_anchor=(1, 0.5), handlelength=0.8)


def forest_by_task(axes: Sequence[Axes], data: pd.DataFrame, row: str, label: str) -> None:
    low, high = limits(data)
    for ax, (task, rows) in zip(axes, data.groupby("task", sort=False), strict=True):
        ax.set_xlim(low, high)
        forest(ax, rows, row)
        ax.xaxis.set_major_locator(LogLocator(100 if high > 10_000 * low else 10, numticks=9))
        ax.set_title(arms.name_of(task))
        ax.tick_params(axis="y", labelleft=ax is axes[0])
    axes[len(axes) // 2].set_xlabel(label)
    if row != "coupling":
        tally(axes[-1], data)
