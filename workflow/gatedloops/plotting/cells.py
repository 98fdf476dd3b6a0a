"""Rasters and histograms of recorded cells, where a user has supplied them."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting.panel import Panel
from gatedloops.plotting.style import MINOR, SHADE


def panel(cells: pd.DataFrame) -> Panel:
    """A raster and a histogram for each cell and delay in the table."""
    if cells.empty:
        return Panel("Left out for want of mouse recordings, which are not public", None, cells)
    return Panel("", _draw, cells, (2, len(cells.groupby(["delay_s", "rank"]))))


def _draw(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    columns = len(axes) // 2
    for column, ((delay_s, _), cell) in enumerate(data.groupby(["delay_s", "rank"])):
        raster, histogram = axes[column], axes[columns + column]
        for index, (rule, rows) in enumerate(cell.groupby("rule")):
            colour, spikes, curve = (
                MINOR[index % len(MINOR)],
                rows.dropna(subset="row"),
                rows.dropna(subset="z"),
            )
            raster.plot(
                spikes.time_s,
                spikes.row,
                "|",
                color=colour,
                markersize=1,
                markeredgewidth=0.4,
                rasterized=True,
            )
            histogram.plot(curve.time_s, curve.z, color=colour, label=f" {rule}")
        for ax in (raster, histogram):
            ax.axvspan(0, delay_s, color=SHADE, linewidth=0, zorder=0)
        raster.set(
            ylabel="Trial",
            title=f"Cell {cell.cell.iloc[0]}",
            xlim=histogram.get_xlim(),
            xticklabels=[],
        )
        histogram.set(xlabel="Time from the delay's start (s)", ylabel="Rate (z)")
    histogram.legend(loc="center left", bbox_to_anchor=(1, 0.5))
