"""Spike rasters, from the tables of `analysis.spikes.raster_table`."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting.style import COLOURS, SHADE

COLUMNS = ["population", "time_ms", "cell"]
_PITCH = 1.15


def raster(ax: Axes, data: pd.DataFrame) -> None:
    duration, cells = data.time_ms.max(), data.cell.max()
    _dots(ax, data, data.cell, size=min(1.2, 22 / cells**0.5))
    ax.set(xlim=(0, duration), ylim=(0, cells), xlabel="Time (ms)", ylabel="Cell (E, then I)")


def stacked_rasters(ax: Axes, data: pd.DataFrame, by: str, label: str) -> None:
    """One raster for each value of `by`, from the top down, with its rates at the right."""
    cells, centres, names = data.cell.max(), [], []
    for row, (value, spikes) in enumerate(data.groupby(by, sort=False)):
        bottom, first = -row * _PITCH, spikes.iloc[0]
        ax.axhspan(bottom, bottom + 1, color=SHADE, linewidth=0)
        _dots(ax, spikes, bottom + spikes.cell / cells, size=0.9)
        rates = f"E {first.e_rate_hz:.1f} Hz\nI {first.i_rate_hz:.1f} Hz"
        ax.text(1.01, bottom + 0.5, rates, transform=ax.get_yaxis_transform(), va="center", size=7)
        centres.append(bottom + 0.5)
        names.append(value if isinstance(value, str) else f"{value:.3g}")
    ax.set(xlim=(0, data.time_ms.max()), ylim=(centres[-1] - 0.55, 1))
    ax.set(xlabel="Time (ms)", ylabel=label, yticks=centres, yticklabels=names)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def _dots(ax: Axes, data: pd.DataFrame, height: pd.Series, size: float) -> None:
    for population in ("E", "I"):
        chosen = data.population == population
        ax.plot(
            data.time_ms[chosen],
            height[chosen],
            "s",
            markersize=size,
            markeredgewidth=0,
            color=COLOURS[population],
            rasterized=True,
        )
