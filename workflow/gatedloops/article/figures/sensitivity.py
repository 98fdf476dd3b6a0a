"""Our map of the settings under which multiplicative coupling learns faster."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, ratios
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("cognitive/sensitivity", "cognitive/pilots", "integration/ratios")
LAYOUT = "a;b;c"
ROW_INCHES = (3.8, 1.6, 1.4)

_RATIO = "Additive / multiplicative"
_VARIANTS = {
    "long_step": "longer time step",
    "noise_sd": "noise read as an SD",
    "uncentred": "readout not centred",
}


def panels(tables: Tables) -> dict[str, Panel]:
    cognitive, pilots, integration = (tables[name] for name in TABLES)
    forest = partial(ratios.forest_by_task, row="variant", label=_RATIO)
    grid = (1, cognitive.task.nunique())
    pilots = pd.concat(pilots[pilots.task == task] for task in cognitive.task.unique())
    integration = integration.replace({"variant": _VARIANTS})
    return {
        "a": Panel("", forest, cognitive[["task", "variant", *ratios.COLUMNS]], grid),
        "b": Panel("", _pilots, pilots, grid),
        "c": Panel("Integration", _integration, integration[["variant", *ratios.COLUMNS]]),
    }


def _pilots(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (name, task) in zip(axes, data.groupby("task", sort=False), strict=True):
        for coupling, rows in task.groupby("coupling"):
            colour, best = arms.colour_of(coupling), rows[rows.best]
            ax.plot(rows.learning_rate, rows.updates, ".-", color=colour, markersize=3)
            ax.plot(
                best.learning_rate, best.updates, "*", color=colour, markersize=7, markeredgewidth=0
            )
        ax.set_ylim(data.updates.min() / 1.5, data.updates.max() * 1.5)
        arms.log_axis(ax, "x")
        arms.log_axis(ax, "y")
        ax.set_xticks(task.learning_rate.agg(["min", "max"]).unique())
        ax.set_xticks([], minor=True)
        ax.set_title(arms.name_of(name))
        ax.set_xmargin(0.25)
        ax.tick_params(axis="y", which="both", labelleft=ax is axes[0])
    axes[0].set_ylabel("Pilot updates")
    axes[len(axes) // 2].set_xlabel("Learning rate")
    arms.key_beside(axes[-1], list(data.coupling.unique()))


def _integration(ax: Axes, data: pd.DataFrame) -> None:
    ax.set_xlim(ratios.limits(data))
    ratios.forest(ax, data, "variant")
    ratios.tally(ax, data)
    ax.set_xlabel(_RATIO)
