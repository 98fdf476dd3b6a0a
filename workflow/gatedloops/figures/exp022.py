"""How the classifiers learn, and how they fire once trained."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gatedloops.figures import rasters
from gatedloops.figures.panel import Panel, Tables
from gatedloops.figures.style import COLOURS, NAMES

TABLES = ("ping/learning", "ping/trained_rasters")
LAYOUT = "ab;cd"
ROW_INCHES = (2.2, 2.8)


def panels(tables: Tables) -> dict[str, Panel]:
    learning, spikes = (tables[name] for name in TABLES)

    def curves(title: str, column: str, label: str, top: float | None) -> Panel:
        data = learning[["network", "seed", "epoch", "selected", column]]
        return Panel(title, partial(_curves, label=label, top=top), data)

    def raster(network: str) -> Panel:
        data = spikes.loc[spikes.network == network, rasters.COLUMNS]
        return Panel(f"{NAMES[network]} on a 0", rasters.raster, data)

    return {
        "a": curves("Learning", "validation_accuracy", "Validation accuracy (%)", 100),
        "b": curves("Activity", "validation_e_rate_hz", "Mean E rate (Hz)", None),
        "c": raster("coba"),
        "d": raster("ping"),
    }


def _curves(ax: Axes, data: pd.DataFrame, label: str, top: float | None) -> None:
    column, lines = data.columns[-1], {}
    for (network, _), run in data.groupby(["network", "seed"]):
        colour, dashes, chosen = (
            COLOURS[network],
            "--" if network == "coba" else "-",
            run[run.selected],
        )
        (lines[NAMES[network]],) = ax.plot(
            run.epoch, run[column], dashes, color=colour, linewidth=0.8
        )
        ax.plot(chosen.epoch, chosen[column], "o", color=colour, markersize=3)
    ax.set(xlabel="Epoch", ylabel=label, ylim=(0, top))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.legend(lines.values(), lines.keys(), loc="lower right")
