"""Zhang et al.'s Supplementary Video 1: trajectories as training goes on."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, paths
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("cognitive/course_paths",)
LAYOUT = "ab"
FRAMES = "updates"
ROW_INCHES = (2.6,)


def panels(tables: Tables) -> dict[str, Panel]:
    stages, made = tables["cognitive/course_paths"].drop(columns=["speed", "in_delay"]), {}
    for letter, (coupling, rows) in zip("ab", stages.groupby("coupling"), strict=True):
        made[letter] = Panel(arms.name_of(coupling), partial(_latest, whole=rows), rows)
    return made


def _latest(ax: Axes, data: pd.DataFrame, whole: pd.DataFrame) -> None:
    """`whole` fixes the limits for all frames."""
    paths.trajectories(ax, data[data.updates == data.updates.max()], "")
    ax.update_datalim(whole[["pc1", "pc2"]].to_numpy())
    ax.autoscale_view()
    ax.set_xlabel(f"PC 1, after update {data.updates.max()}")
