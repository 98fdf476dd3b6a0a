"""The article's figure on the timing of inhibition."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import marks
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS
from gatedloops.studies.ping_timing.figures import ping_timing

TABLES = ("ping_timing/runs", "ping_timing/answers", "ping_timing/rasters")
CLAIMS_OF = ("ping_timing",)
LAYOUT = "aaabbcc"
ROW_INCHES = (2.3,)

_JITTERS = {"cell": "By cell", "burst": "By burst"}
_KEYS = ["jitter", "sigma_ms", "restored", "readout", "effect", "low", "high"]


def panels(tables: Tables) -> dict[str, Panel]:
    answers = tables["ping_timing/answers"]
    shown = ping_timing.panels({**tables, "claims": tables["claims/ping_timing"]})
    # The size of jitter that answers the question is the one that is restored in both ways.
    sigma = answers.sigma_ms[answers.restored != "no"].mode().iloc[0]
    rows = answers.loc[(answers.sigma_ms == sigma) & (answers.restored == "input"), _KEYS]
    costs = Panel(f"At the same rate, σ = {sigma:g} ms", _costs, rows)
    rates = Panel("", _rates, shown["b"].data)
    return {"a": shown["a"]._replace(title=""), "b": rates, "c": costs}


def _rates(ax: Axes, data: pd.DataFrame) -> None:
    ping_timing.rates(ax, data)
    ax.set_xlabel("Jitter σ (ms)")


def _costs(ax: Axes, data: pd.DataFrame) -> None:
    ends = [*data.low.dropna(), *data.high.dropna(), *data.effect, 0]
    ax.set_xlim(min(ends) - 0.5, max(ends) + 0.5)
    ax.axvline(0, color=COLOURS["neutral"], linewidth=0.6, zorder=0)
    data = data.sort_values(["jitter", "readout"], ascending=[False, True])
    for height, row in enumerate(data.itertuples()):
        colour = ping_timing.JITTER_COLOURS[row.jitter]
        marks.interval(ax, height, (row.low, row.high), colour, width=1.2)
        ax.plot(row.effect, height, "o", color=colour, markersize=3.5)
    names = data.jitter.map(_JITTERS) + ",\n" + data.readout
    ax.set(yticks=range(len(data)), yticklabels=names, ylim=(len(data) - 0.5, -0.5))
    ax.set_xlabel("Change in accuracy (points)")
