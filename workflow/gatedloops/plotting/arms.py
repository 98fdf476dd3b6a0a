"""Marks that compare couplings: a colour for each, and a point for each seed."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator
from scipy.stats import gaussian_kde

from gatedloops.plotting.style import COLOURS, NAMES
from gatedloops.statistics.effects import compare_arms

CONVERGENCE = ["coupling", "seed", "updates", "converged"]
_BOUNDS = {"": "", "lower": "≥", "upper": "≤"}


def colour_of(coupling: Hashable) -> str:
    return COLOURS.get(str(coupling), "#000000")


def name_of(key: Hashable) -> str:
    """A user's `file.py:function` goes by its function."""
    return (
        f"{key:g}" if isinstance(key, float) else NAMES.get(str(key), str(key).rpartition(":")[2])
    )


def place(group: int, arm: int, count: int) -> float:
    """Where `violins` puts one of the `count` arms of a group."""
    return group + (arm - (count - 1) / 2) * 0.8 / count


def violins(ax: Axes, data: pd.DataFrame, x: str, y: str, *, log: bool = False) -> None:
    """Each coupling's seeds and median at each `x`. A run that did not converge is a triangle."""
    groups, couplings = list(data[x].unique()), list(data.coupling.unique())
    width = 0.8 / len(couplings)
    for (group, coupling), rows in data.dropna(subset=y).groupby([x, "coupling"]):
        centre = place(groups.index(group), couplings.index(coupling), len(couplings))
        colour, values = colour_of(coupling), rows[y].to_numpy(float)
        _outline(ax, values, centre, 0.45 * width, colour, log)
        offsets = centre + 0.5 * width * ((np.arange(len(rows)) * 0.618 + 0.5) % 1 - 0.5)
        done = rows.converged.to_numpy(bool) if "converged" in rows else np.ones(len(rows), bool)
        ax.plot(offsets[done], values[done], "o", color=colour, markersize=1.8, markeredgewidth=0)
        ax.plot(
            offsets[~done],
            values[~done],
            "^",
            color=colour,
            markersize=3,
            fillstyle="none",
            markeredgewidth=0.5,
        )
        ax.hlines(
            np.median(values),
            centre - 0.4 * width,
            centre + 0.4 * width,
            "k",
            linewidth=0.8,
            zorder=3,
        )
    ax.set(
        xticks=range(len(groups)),
        xticklabels=list(map(name_of, groups)),
        xlim=(-0.55, len(groups) - 0.45),
    )
    if log:
        log_axis(ax, "y")


def convergence(ax: Axes, data: pd.DataFrame, x: str, x_label: str = "", unit: str = "×") -> None:
    """Updates to the criterion. Two arms get their ratio above them, as a claim has it."""
    violins(ax, data, x, "updates", log=True)
    ax.set(xlabel=x_label, ylabel="Updates to criterion")
    if set(data.coupling) != {"additive", "multiplicative"}:
        return
    low, high = ax.get_ylim()
    ax.set_ylim(low, high * (high / low) ** 0.12)
    for index, (_, rows) in enumerate(data.groupby(x, sort=False)):
        a, b = (rows[rows.coupling == arm] for arm in ("additive", "multiplicative"))
        found = compare_arms(a.updates, b.updates, a.converged, b.converged)
        known = np.isfinite(found.value) and found.bound in _BOUNDS
        ratio = f"{_BOUNDS[found.bound]}{found.value:.2f}{unit}" if known else "?"
        ax.text(
            index, 0.99, ratio, transform=ax.get_xaxis_transform(), ha="center", va="top", size=7
        )


def by_task(ax: Axes, data: pd.DataFrame) -> None:
    convergence(ax, data, "task")
    key(ax, list(data.coupling.unique()), "lower right", 1 + data.coupling.nunique() // 3)


def curves(
    ax: Axes,
    data: pd.DataFrame,
    x: str,
    y: str,
    *,
    points: bool = False,
    seeds: bool = True,
    error: str = "se",
) -> None:
    """Each coupling's mean and its `error`, over its seeds as faint lines or as points."""
    for coupling, rows in data.dropna(subset=y).groupby("coupling", sort=False):
        colour, by_seed = colour_of(coupling), rows.pivot(index=x, columns="seed", values=y)
        ax.plot(
            by_seed if seeds else [],
            "o" if points else "-",
            color=colour,
            alpha=0.4 if points else 0.15,
            linewidth=0.3,
            markersize=1.8,
            markeredgewidth=0,
        )
        sns.lineplot(
            rows,
            x=x,
            y=y,
            errorbar=error,
            err_kws={"linewidth": 0, "alpha": 0.3},
            color=colour,
            ax=ax,
        )


def key(ax: Axes, couplings: Sequence[str], corner: str = "best", columns: int = 1) -> None:
    handles = [
        Line2D([], [], color=colour_of(c), marker="o", markersize=3, linestyle="")
        for c in couplings
    ]
    ax.legend(
        handles,
        list(map(name_of, couplings)),
        loc=corner,
        ncols=columns,
        handletextpad=0.1,
        columnspacing=0.6,
        borderaxespad=0.1,
    )  # type: ignore[call-overload]


def key_beside(ax: Axes, couplings: Sequence[str]) -> None:
    key(ax, couplings, "center left")
    ax.get_legend().set_bbox_to_anchor((1, 0.5))  # type: ignore[union-attr]


def log_axis(ax: Axes, which: str) -> None:
    """With plain numbers, since labels are not parsed as mathematics."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    low, high = axis.get_view_interval()
    plain = FuncFormatter(lambda value, _: f"{value:g}")
    digits = "123456789" if high < 3 * low else "25" if high < 60 * low else ""
    some = FuncFormatter(lambda value, _: f"{value:g}" if f"{value:e}"[0] in digits else "")
    axis.set_major_locator(LogLocator(numticks=6))
    axis.set_major_formatter(plain)
    axis.set_minor_formatter(some)


def _outline(
    ax: Axes, values: np.ndarray, centre: float, half: float, colour: str, log: bool
) -> None:
    scaled = np.log(values) if log else values
    if np.ptp(scaled) < 1e-9:
        return
    heights = np.linspace(scaled.min(), scaled.max(), 50)
    density = gaussian_kde(scaled)(heights)
    edge = half * density / density.max()
    ax.fill_betweenx(
        np.exp(heights) if log else heights,
        centre - edge,
        centre + edge,
        color=colour,
        alpha=0.2,
        linewidth=0,
    )
