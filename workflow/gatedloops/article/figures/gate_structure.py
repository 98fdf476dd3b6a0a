"""Task structure in the gate h hᵀ, and Supplementary Note 4's variance of the recurrent drive."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, paths
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("cognitive/gate_paths", "cognitive/change", "integration/initial_variance")
LAYOUT = "aabc"
ROW_INCHES = (2.0,)


def panels(tables: Tables) -> dict[str, Panel]:
    gates, change, variance = (tables[name] for name in TABLES)
    gates, change = (table[table.coupling == "multiplicative"] for table in (gates, change))
    return {
        "a": Panel("", _gates, gates.drop(columns=["speed", "in_delay"]), (1, 2)),
        "b": Panel("Class in h hᵀ", _share, change[["coupling", "seed", "stage", "gate_share"]]),
        "c": Panel("Untrained, 3 units", _variance, variance),
    }


def _gates(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (stage, rows) in zip(axes, data.groupby("stage", sort=False), strict=True):
        paths.trajectories(ax, rows, f"h hᵀ, {stage}")
    arms.key(axes[-1], list(data.side.unique()), "lower right")


def _share(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "stage", "gate_share")
    ax.set(ylabel="Share of variance", ylim=(0, 1))


def _variance(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data.assign(all=""), "all", "drive_variance", log=True)
    ax.set(ylabel="Variance of Γ", xticks=[])
    arms.key(ax, list(data.coupling.unique()), "center")
