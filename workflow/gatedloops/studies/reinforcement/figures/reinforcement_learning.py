"""Ours: the learning curves of every environment, and the speed ratio under other advantages."""

import math
from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, ratios
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("reinforcement/learning", "reinforcement/ratios")
LAYOUT = "a;b"
ROW_INCHES = (3.4, 1.2)


def panels(tables: Tables) -> dict[str, Panel]:
    learning, compared = (tables[name] for name in TABLES)
    compared = compared.rename(columns={"environment": "task"})[
        ["task", "variant", *ratios.COLUMNS]
    ]
    forest = partial(
        ratios.forest_by_task, row="variant", label="Updates, additive / multiplicative"
    )
    curves = learning[["environment", "coupling", "seed", "updates", "score", "success"]]
    return {
        "a": Panel("", _curves, curves, (2, math.ceil((learning.environment.nunique() + 1) / 2))),
        "b": Panel("", forest, compared, (1, compared.task.nunique())),
    }


def _curves(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    """Runs end when they converge, so a mean over seeds would mislead."""
    for ax, (name, rows) in zip(axes, data.groupby("environment", sort=False), strict=False):
        for (coupling, _), run in rows.groupby(["coupling", "seed"]):
            ax.plot(
                run.updates, run.score, color=arms.colour_of(coupling), linewidth=0.5, alpha=0.7
            )
        label = "Success (%)" if rows.score.equals(rows.success) else "Return"
        ax.set(title=arms.name_of(name), xlabel="Updates", ylabel=label)
    for ax in axes[data.environment.nunique() :]:
        ax.set_axis_off()
    arms.key(axes[-1], list(data.coupling.unique()), "center")
