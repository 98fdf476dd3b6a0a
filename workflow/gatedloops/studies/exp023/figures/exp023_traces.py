"""Voltage, conductances and currents of the untrained circuit's most active cells."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, OLIVE

TABLES = ("exp023/traces",)
LAYOUT = "abc;def;ghi"
ROW_INCHES = (1.75, 1.75, 1.75)

_PATHS = {"excitation": COLOURS["E"], "inhibition": COLOURS["I"], "leak": OLIVE}
_VIEWS = {
    "voltage": ["spike", "v_mv", "threshold_mv"],
    "conductance": [f"{path}_us" for path in _PATHS],
    "current": [f"{path}_na" for path in _PATHS],
}


def panels(tables: Tables) -> dict[str, Panel]:
    traces = tables["exp023/traces"]
    made = []
    for loop, population in [("off", "E"), ("on", "E"), ("on", "I")]:
        cell = traces[(traces.loop == loop) & (traces.population == population)]
        for view, columns in _VIEWS.items():
            draw = partial(_voltage, colour=COLOURS[population]) if view == "voltage" else _by_path
            panel = Panel(f"Loop {loop}, {population} cell", draw, cell[["time_ms", *columns]])
            made.append(
                panel if len(cell) else Panel(f"No {population} cell fired", None, panel.data)
            )
    return dict(zip("abcdefghi", made, strict=True))


def _voltage(ax: Axes, data: pd.DataFrame, colour: str) -> None:
    threshold, spikes = data.threshold_mv.iloc[0], data.time_ms[data.spike == 1]
    ax.plot(data.time_ms, data.v_mv, color=colour, linewidth=0.6)
    ax.axhline(threshold, color=COLOURS["neutral"], linestyle="--", linewidth=0.6)
    ax.vlines(spikes, threshold + 1, threshold + 2.5, color=colour, linewidth=0.6)
    ax.set(xlabel="Time (ms)", ylabel="Voltage (mV)")


def _by_path(ax: Axes, data: pd.DataFrame) -> None:
    for column in data.columns[1:]:
        path = column.partition("_")[0]
        ax.plot(data.time_ms, data[column], color=_PATHS[path], linewidth=0.6, label=path)
    is_current = data.columns[1].endswith("_na")
    ax.set(xlabel="Time (ms)", ylabel="Inward current (nA)" if is_current else "Conductance (µS)")
    ax.legend(loc="upper center", ncols=3, handlelength=0.7, columnspacing=0.6, borderpad=0)
