"""Ours: the learning curves of every environment, and the speed ratio under other advantages."""

import math
from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, ratios
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("reinforcement/learning", "reinforcement/ratios")
LAYOUT = "a;b"
ROW_INCHES = (3.4, 1.4)


def panels(tables: Tables) -> dict[str, Panel]:
    learning, compared = (tables[name] for name in TABLES)
    compared = compared.rename(columns={"environment": "task"})[
        ["task", "variant", *ratios.COLUMNS]
    ]
    curves = learning[["environment", "coupling", "seed", "updates", "score", "success"]]
    return {
        "a": Panel("", _curves, curves, (2, math.ceil((learning.environment.nunique() + 1) / 2))),
        "b": Panel("", _forest, compared, (1, compared.task.nunique())),
    }


def _forest(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    """Only the first task's rows are labelled, so it is one that has every variant."""
    rows = data.task.map(data.task.value_counts())
    fullest_first = data.loc[rows.sort_values(ascending=False, kind="stable").index]
    ratios.forest_by_task(axes, fullest_first, "variant", "Updates, additive / multiplicative")
    for ax in axes[1:]:
        ax.set_ylim(axes[0].get_ylim())


def _curves(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    """Runs end when they converge, so a mean over seeds would mislead."""
    for ax, (name, rows) in zip(axes, data.groupby("environment", sort=False), strict=False):
        for (coupling, _), run in rows.groupby(["coupling", "seed"]):
            ax.plot(
                run.updates, run.score, color=arms.colour_of(coupling), linewidth=0.5, alpha=0.7
            )
        label = "Success (%)" if rows.score.equals(rows.success) else "Return"
        ax.set(title=arms.name_of(name), xlabel="Updates", ylabel=label)
        ax.locator_params(axis="x", nbins=3)
    for ax in axes[data.environment.nunique() :]:
        ax.set_axis_off()
    arms.key(axes[-1], list(data.coupling.unique()), "center")
