"""Rates and accuracy of the trained COBA classifiers as the loop is switched on."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import marks, rasters
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = ("ping/sweep", "ping/loop_rasters")
LAYOUT = "ab;cd"
ROW_INCHES = (2.1, 2.3)

_X, _X_LABEL = "loop_strength", "Loop strength s"


def panels(tables: Tables) -> dict[str, Panel]:
    sweep, spikes = (tables[name] for name in TABLES)

    def raster(strength: float) -> Panel:
        data = spikes.loc[spikes[_X] == strength, rasters.COLUMNS]
        return Panel(f"s = {strength:g}", rasters.raster, data)

    rates = marks.with_published(
        sweep[["seed", _X, *marks.RATES.values()]],
        tables,
        _X,
        {"exp038_e_rate_off": 0, "exp038_e_rate_on": 1, "exp038_i_rate_on": 1},
    )
    accuracy = marks.with_published(
        sweep[["seed", _X, "accuracy"]],
        tables,
        _X,
        {"exp038_accuracy_off": 0, "exp038_accuracy_lost": 1},
    )
    # The report gives the loss of accuracy at s = 1, and not what is left.
    off, on = accuracy.index[-2:]
    accuracy.loc[on, "published"] = accuracy.published[off] - accuracy.published[on]
    return {
        "a": raster(spikes[_X].min()),
        "b": raster(spikes[_X].max()),
        "c": Panel("Rates", _rates, rates),
        "d": Panel("Accuracy", _accuracy, accuracy),
    }


def _rates(ax: Axes, data: pd.DataFrame) -> None:
    marks.rate_curves(ax, data, _X, _X_LABEL)
    marks.published_points(ax, data, _X)
    ax.legend()


def _accuracy(ax: Axes, data: pd.DataFrame) -> None:
    marks.over_seeds(ax, data, _X, "accuracy", COLOURS["coba"], "COBA with the loop added")
    marks.published_points(ax, data, _X)
    baseline = data.accuracy[data[_X] == 0].mean()
    ax.axhline(baseline, color=COLOURS["neutral"], linestyle=":", linewidth=0.8)
    ax.set(xlabel=_X_LABEL, ylabel="Test accuracy (%)", ylim=(0, 100))
    ax.legend(loc="lower left")
