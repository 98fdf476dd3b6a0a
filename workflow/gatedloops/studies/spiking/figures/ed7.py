"""Zhang et al.'s ED 7: the line task under BPTT at every batch size."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.spiking.figures import spiking

TABLES = ("spiking/line",)
LAYOUT = "ab"
ROW_INCHES = (5.0,)


def panels(tables: Tables) -> dict[str, Panel]:
    runs = tables["spiking/line"].query("rule == 'bptt'")
    return {
        letter: Panel(
            "",
            partial(_by_batch, measure=measure, key=letter == "b"),
            runs[["batch_size", "size", "coupling", "seed", measure, "converged"]],
            (runs.batch_size.nunique(), 1),
        )
        for letter, measure in zip("ab", spiking.MEASURES, strict=True)
    }


def _by_batch(axes: Sequence[Axes], data: pd.DataFrame, measure: str, key: bool) -> None:
    for ax, (batch, rows) in zip(axes, data.groupby("batch_size"), strict=True):
        spiking.by_size(ax, rows, measure)
        ax.set_title(f"Batch {batch}")
    if key:
        arms.key_beside(axes[0], list(data.coupling.unique()))
