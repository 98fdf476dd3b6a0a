"""The article's figure on the gate and the gain."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.gain.figures import gain
from gatedloops.studies.gain.stages import PUBLISHED_RATE

TABLES = (
    "gain/runs",
    "gain/search",
    "gain/answers",
    "gain/probes",
    "gain/predictors",
    "gain/reward",
)
LAYOUT = "aaaabbbccc"
ROW_INCHES = (2.3,)


def panels(tables: Tables) -> dict[str, Panel]:
    runs = tables["gain/runs"][tables["gain/runs"].stage == PUBLISHED_RATE]
    over_tasks = runs.groupby(["gain", "coupling", "seed"], as_index=False, sort=False).agg(
        updates=("updates", lambda updates: np.exp(np.log(updates).mean())),
        converged=("converged", "all"),
    )
    shown = gain.panels(tables)
    return {
        "a": Panel("At the paper's learning rate", _by_gain, over_tasks),
        "b": shown["c"],
        "c": shown["d"],
    }


def _by_gain(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "gain", "updates", log=True)
    ax.set(xlabel="Initial gain", ylabel="Updates, mean over tasks")
    arms.key(ax, list(data.coupling.unique()), "upper left")
