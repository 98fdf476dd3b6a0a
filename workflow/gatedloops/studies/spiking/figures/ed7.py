"""Zhang et al.'s ED 7: the line task under BPTT at every batch size."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import SMALL_POINTS
from gatedloops.studies.spiking.figures import spiking

TABLES = ("spiking/line",)
LAYOUT = "aaabbbb"
ROW_INCHES = (5.0,)


def panels(tables: Tables) -> dict[str, Panel]:
    runs = tables["spiking/line"].query("rule == 'bptt'")
    published = tables["claims"].set_index("claim").published
    claims = "ed7_accuracy_bptt" + runs.batch_size.astype(str) + "_" + runs["size"].astype(str)
    runs = runs.assign(published_gain=claims.map(published))
    more = {"a": [], "b": ["published_gain"]}
    return {
        letter: Panel(
            "",
            partial(_by_batch, measure=measure, key=letter == "b"),
            runs[["batch_size", "size", "coupling", "seed", measure, "converged", *more[letter]]],
            (runs.batch_size.nunique(), 1),
        )
        for letter, measure in zip("ab", spiking.MEASURES, strict=True)
    }


def _by_batch(axes: Sequence[Axes], data: pd.DataFrame, measure: str, key: bool) -> None:
    for ax, (batch, rows) in zip(axes, data.groupby("batch_size"), strict=True):
        spiking.by_size(ax, rows, measure)
        ax.set_title(f"Batch {batch}")
        if "published_gain" in rows:
            _gains(ax, rows)
    if key:
        spiking.key(axes[0], data)


def _gains(ax: Axes, data: pd.DataFrame) -> None:
    """Below the seeds of each size whose gain in accuracy is published."""
    low, high = ax.get_ylim()
    ax.set_ylim(low - 0.1 * (high - low), high)
    for place, gain in enumerate(data.groupby("size", sort=False).published_gain.first()):
        if pd.notna(gain):
            text, below = f"published {gain:+g}", ax.get_xaxis_transform()
            ax.text(place, 0.03, text, ha="center", size=SMALL_POINTS, transform=below)
