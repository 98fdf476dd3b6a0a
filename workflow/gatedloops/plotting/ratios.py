"""Forest plots of the tables of `statistics.comparisons`."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator

from gatedloops.plotting import arms
from gatedloops.plotting.style import COLOURS

COLUMNS = ["effect", "low", "high", "q", "n", "n_censored", "published"]


def forest(ax: Axes, data: pd.DataFrame, row: str) -> None:
    """A filled point has q < 0.05. A cross marks a ratio of two arms that never converged."""
    for height, ratio in enumerate(data.itertuples()):
        colour = arms.colour_of(ratio.coupling) if row == "coupling" else "k"
        marker = "x" if ratio.n_censored == 2 * ratio.n else "o"
        ax.plot([ratio.low, ratio.high], [height] * 2, color=colour, linewidth=0.8)
        ax.plot(
            ratio.effect,
            height,
            marker,
            color=colour,
            markersize=3.2,
            markeredgewidth=0.7,
            markerfacecolor=colour if ratio.q < 0.05 else "w",
        )
    ax.axvline(1, color=COLOURS["neutral"], linewidth=0.6, zorder=0)
    for published in data.published.dropna().unique():
        ax.axvline(published, color=COLOURS["published"], linestyle="--", linewidth=0.8, zorder=0)
    ax.set(
        yticks=range(len(data)),
        yticklabels=list(map(arms.name_of, data[row])),
        ylim=(len(data) - 0.5, -0.5),
    )
    arms.log_axis(ax, "x")


def forest_by_task(axes: Sequence[Axes], data: pd.DataFrame, row: str, label: str) -> None:
    ends = pd.concat([data.low, data.high, data.effect, data.published, pd.Series([1])])
    for ax, (task, rows) in zip(axes, data.groupby("task", sort=False), strict=True):
        ax.set_xlim(ends.min() / 1.5, ends.max() * 1.5)
        forest(ax, rows, row)
        ax.xaxis.set_major_locator(LogLocator(100 if ends.max() > 500 * ends.min() else 10))
        ax.set_title(arms.name_of(task))
        ax.tick_params(axis="y", labelleft=ax is axes[0])
    axes[len(axes) // 2].set_xlabel(label)
