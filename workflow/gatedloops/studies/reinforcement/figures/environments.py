"""The learning curves of a user's own environments. Drawing it trains nothing else."""

import math
from collections.abc import Sequence
from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import INK, MINOR
from gatedloops.studies.design import ARMS

TABLES = ("reinforcement/own_learning", "reinforcement/own_runs")
LAYOUT = "a"
ROW_INCHES = (3.0,)

_LABELS = {"return": "Return", "success": "Success (%)", "termination": "Terminated (%)"}


def panels(tables: Tables) -> dict[str, Panel]:
    learning, runs = (tables[name] for name in TABLES)
    keys = ["environment", "coupling", "seed"]
    curves = learning[[*keys, "measure", "level", "updates", "score"]]
    count = runs.environment.nunique()
    rows = math.ceil(count / 4)
    data = curves.merge(runs[[*keys, "converged"]])
    return {"a": Panel("", _curves, data, (rows, math.ceil(count / rows)))}


def _curves(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    """A line for each seed, which ends in a point at the goal or in a triangle at the cap."""
    others = [name for name in data.coupling.unique() if name not in ARMS]
    colours = {name: arms.colour_of(name) for name in ARMS}
    colours |= dict(zip(others, cycle(MINOR[1:]), strict=False))
    for ax, (name, rows) in zip(axes, data.groupby("environment", sort=False), strict=False):
        for (coupling, _), run in rows.groupby(["coupling", "seed"]):
            end = {"marker": "o"} if run.converged.all() else {"marker": "^", "fillstyle": "none"}
            style = {"linewidth": 0.7, "alpha": 0.8, "markersize": 3.5, "markevery": [-1]}
            ax.plot(run.updates, run.score, color=colours[coupling], **style, **end)  # type: ignore[arg-type]
        if pd.notna(level := rows.level.iloc[0]):
            ax.axhline(level, color=INK, linestyle=":", linewidth=0.6)
        ax.set(xlabel="Updates", ylabel=_LABELS[rows.measure.iloc[0]])
        ax.set_title(str(name), parse_math=False)
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    for ax in axes[data.environment.nunique() :]:
        ax.set_axis_off()
    key = [Line2D([], [], color=colour, label=arms.name_of(n)) for n, colour in colours.items()]
    mark = {"color": INK, "linestyle": "none", "markersize": 3.5}
    key += [
        Line2D([], [], color=INK, linestyle=":", linewidth=0.6, label="Goal"),
        Line2D([], [], marker="o", label="Reached it", **mark),  # type: ignore[arg-type]
        Line2D([], [], marker="^", fillstyle="none", label="Stopped at the cap", **mark),  # type: ignore[arg-type]
    ]
    axes[0].figure.legend(handles=key, loc="outside lower center", ncols=min(len(key), 6))
