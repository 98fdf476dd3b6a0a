"""The article's figure on memory across a delay that is longer than the trained one."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = ("cognitive/delays", "integration/delays")
LAYOUT = "abc"
ROW_INCHES = (2.1,)


def panels(tables: Tables) -> dict[str, Panel]:
    delays, integration = (tables[name] for name in TABLES)
    noisy = integration[integration.pause == "noise"]
    keys = ["coupling", "seed", "delay_ms"]
    return {
        "a": Panel("Decision task", _choices, delays[[*keys, "forced_accuracy"]]),
        "b": Panel("Integration", _sums, noisy[["coupling", "seed", "delay", "accuracy"]]),
        "c": Panel("Rotation in the delay", _turns, delays[[*keys, "turns"]]),
    }


def _choices(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "delay_ms", "forced_accuracy")
    ax.axhline(50, color=COLOURS["neutral"], linewidth=0.6, linestyle=":", zorder=0)
    ax.set(xlabel="Delay (ms)", ylabel="Correct choices (%)", ylim=(0, 103))
    arms.key(ax, list(data.coupling.unique()), "lower left")


def _sums(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "delay", "accuracy")
    ax.set(xlabel="Delay (steps)", ylabel="Test accuracy (%)")


def _turns(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "delay_ms", "turns")
    ax.axhline(1, color=COLOURS["neutral"], linewidth=0.6, linestyle=":", zorder=0)
    ax.set(xlabel="Delay (ms)", ylabel="Turns of the trajectory", ylim=(0, None))
