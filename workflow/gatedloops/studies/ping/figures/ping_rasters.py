"""One classifier's spikes at each loop strength, and how grouped they are."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import marks, rasters
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = ("ping/loop_rasters", "ping/grouping")
LAYOUT = "aaab;aaa."
ROW_INCHES = (2.2, 2.4)


def panels(tables: Tables) -> dict[str, Panel]:
    spikes, grouping = (tables[name] for name in TABLES)
    stack = partial(rasters.stacked_rasters, by="loop_strength", label="Loop strength s")
    return {
        "a": Panel("Test image 0", stack, spikes.drop(columns=["network", "peak_rate_hz"])),
        "b": Panel("Grouping", _grouping, grouping.drop(columns="network")),
    }


def _grouping(ax: Axes, data: pd.DataFrame) -> None:
    marks.over_seeds(ax, data, "loop_strength", "grouping", COLOURS["E"])
    ax.set(xlabel="Loop strength s", ylabel="Excess coincidences (× chance)")
