"""Marks that compare couplings: a colour for each, and a point for each seed."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator
from scipy.stats import gaussian_kde

from gatedloops.plotting import marks
from gatedloops.plotting.style import COLOURS, INK, NAMES
from gatedloops.statistics.effects import compare_arms
from gatedloops.statistics.intervals import below_median

Centres = dict[tuple[Hashable, str], float]

CONVERGENCE = ["coupling", "seed", "updates", "converged"]
_BOUNDS = {"": "", "lower": "≥", "upper": "≤"}
_LEAST_FOR_AN_INTERVAL = 6
"""The range of fewer seeds covers their median less than 95 % of the time."""


def colour_of(coupling: Hashable) -> str:
    return COLOURS.get(str(coupling), INK)


def name_of(key: Hashable) -> str:
    """A user's `file.py:function` goes by its function."""
    return (
        f"{key:g}" if isinstance(key, float) else NAMES.get(str(key), str(key).rpartition(":")[2])
    )


def place(group: int, arm: int, count: int) -> float:
    """Where one of the `count` arms of a group goes."""
    return group + (arm - (count - 1) / 2) * 0.8 / count


def violins(ax: Axes, data: pd.DataFrame, x: str, y: str, *, log: bool = False) -> Centres:
    """Each coupling's seeds at each `x`, and their median with its 95 % interval.

    A run that did not converge is a triangle. Returns the place of each group's couplings.
    """
    groups, couplings = list(data[x].unique()), list(data.coupling.unique())
    width, centres = 0.8 / data.groupby(x).coupling.nunique().max(), {}
    for group, members in data.groupby(x, sort=False):
        here = [coupling for coupling in couplings if coupling in set(members.coupling)]
        for index, coupling in enumerate(here):
            centre = groups.index(group) + width * (index - (len(here) - 1) / 2)
            centres[group, coupling] = centre
            if len(rows := members[members.coupling == coupling].dropna(subset=y)):
                _violin(ax, rows, y, centre, width, log)
    room = 0.55 if len(groups) > 1 else 0.75
    ax.set(xticks=range(len(groups)), xticklabels=list(map(name_of, groups)))
    ax.set_xlim(-room, len(groups) - 1 + room)
    if log:
        log_axis(ax, "y")
    return centres


def published(ax: Axes, data: pd.DataFrame, x: str, centres: Centres) -> None:
    """The column `published`, at the places that `violins` returned."""
    values = data.groupby([x, "coupling"]).published.first().dropna()
    marks.diamonds(ax, [centres[key] for key in values.index], values)


def convergence(ax: Axes, data: pd.DataFrame, x: str, x_label: str = "", unit: str = "×") -> None:
    """Updates to the criterion. Two arms get their ratio above them, as a claim has it.

    With a `published_ratio`, diamonds mark each other arm's median, shortened by that ratio.
    """
    centres = violins(ax, data, x, "updates", log=True)
    if "published_ratio" in data:
        _at_published_ratio(ax, data, x, centres)
    ax.set(xlabel=x_label, ylabel="Updates to criterion")
    if set(data.coupling) != {"additive", "multiplicative"}:
        return
    low, high = ax.get_ylim()
    ax.set_ylim(low, high * (high / low) ** 0.16)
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
    key(ax, list(data.coupling.unique()), "lower right", 1 + data.coupling.nunique() // 4)


def curves(
    ax: Axes,
    data: pd.DataFrame,
    x: str,
    y: str,
    *,
    points: bool = False,
    error: str = "se",
    **look: Any,
) -> None:
    """Each coupling's mean and its `error`, over its seeds as faint lines or as points."""
    for coupling, rows in data.dropna(subset=y).groupby("coupling", sort=False):
        colour, by_seed = colour_of(coupling), rows.pivot(index=x, columns="seed", values=y)
        faint = np.clip(1.6 / by_seed.shape[1], 0.05, 0.3)
        ax.plot(
            by_seed,
            "o" if points else "-",
            color=colour,
            alpha=0.3 + faint if points else faint,
            linewidth=0.35,
            markersize=2.2,
            markeredgewidth=0,
            zorder=1,
        )
        marks.mean_and_band(ax, rows, x, y, error, colour, **look)


def key(ax: Axes, couplings: Sequence[str], corner: str = "upper right", columns: int = 1) -> None:
    """With any published values. Its frame keeps its points from being read as seeds."""
    handles = {
        name_of(c): Line2D([], [], color=colour_of(c), marker="o", markersize=3, linestyle="")
        for c in couplings
    }
    handles |= {name: line for line in ax.lines if "Published" in (name := str(line.get_label()))}
    look = {"handlelength": 1.2, "handletextpad": 0.2, "frameon": True}
    ax.legend(handles.values(), handles, loc=corner, ncols=columns, **look)  # type: ignore[call-overload]


def key_beside(ax: Axes, couplings: Sequence[str]) -> None:
    key(ax, couplings, "center left")
    ax.get_legend().set_bbox_to_anchor((1, 0.5))  # type: ignore[union-attr]


def log_axis(ax: Axes, which: str) -> None:
    """With plain numbers, since labels are not parsed as mathematics."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    low, high = axis.get_view_interval()
    if np.isclose(low, high, atol=0):
        # Equal values that differ by rounding would otherwise fill the axis.
        ax.set(**{f"{which}lim": (low := low / 1.5, high := high * 1.5)})
    plain = FuncFormatter(lambda value, _: _plain(value))
    digits = "123456789" if high < 3 * low else "25" if high < 100 * low else ""
    some = FuncFormatter(lambda value, _: _plain(value) if f"{value:e}"[0] in digits else "")
    axis.set_major_locator(LogLocator(numticks=6 if low > 1e-4 else 4))
    axis.set_major_formatter(plain)
    axis.set_minor_formatter(some)


def _plain(value: float) -> str:
    return f"{value:.6f}".rstrip("0") if 0.99e-6 < value < 1e-4 else f"{value:g}"


def _at_published_ratio(ax: Axes, data: pd.DataFrame, x: str, centres: Centres) -> None:
    """A censored median puts its diamond too low, which an arrow shows."""
    others = data[data.coupling != "multiplicative"].dropna(subset="published_ratio")
    for (group, _), runs in others.groupby([x, "coupling"]):
        at = centres[group, "multiplicative"], runs.updates.median() / runs.published_ratio.iloc[0]
        marks.diamonds(ax, *at, label="Published ratio")
        if runs.converged.mean() <= 0.5:
            arrow = {"arrowstyle": "<-", "color": COLOURS["published"], "lw": 0.8, "shrinkB": 3}
            arrow |= {"shrinkA": 0, "mutation_scale": 5}
            ax.annotate("", at, (0, 9), textcoords="offset points", arrowprops=arrow, zorder=5)
    log_axis(ax, "y")


def _violin(ax: Axes, rows: pd.DataFrame, y: str, centre: float, width: float, log: bool) -> None:
    colour, values = colour_of(rows.coupling.iloc[0]), rows[y].to_numpy(float)
    _outline(ax, values, centre, 0.45 * width, colour, log)
    offsets = centre + 0.55 * width * marks.scatter(len(rows))
    done = rows.converged.to_numpy(bool) if "converged" in rows else np.ones(len(rows), bool)
    # A few seeds lie over the summary, and many under it, so that neither hides the other.
    size, layer = (2.5, 4) if len(rows) <= 10 else (max(1.3, 8 / len(rows) ** 0.45), 2)
    seed: dict[str, Any] = {"color": colour, "zorder": layer}
    ax.plot(offsets[done], values[done], "o", markersize=size, markeredgewidth=0, **seed)
    ax.plot(offsets[~done], values[~done], "^", ms=size + 1, fillstyle="none", mew=0.5, **seed)
    summary: dict[str, Any] = {"color": INK, "solid_capstyle": "butt", "zorder": 3}
    ax.plot(centre + width * np.array([-0.4, 0.4]), [np.median(values)] * 2, lw=0.8, **summary)
    if len(values) >= _LEAST_FOR_AN_INTERVAL:
        ax.plot([centre] * 2, [below_median(values), -below_median(-values)], lw=0.6, **summary)


def _outline(
    ax: Axes, values: np.ndarray, centre: float, half: float, colour: str, log: bool
) -> None:
    scaled = np.log(values) if log else values
    if len(values) < 4 or np.ptp(scaled) < 1e-9:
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
