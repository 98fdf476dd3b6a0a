"""Marks that the figures of the spiking networks share."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms

MEASURES = {
    "convergence_epoch": "Convergence\nepoch",
    "accuracy_at_convergence": "Accuracy at\nconvergence (%)",
}
COLUMNS = ["size", "coupling", "seed", *MEASURES, "converged"]


def by_size(ax: Axes, data: pd.DataFrame, measure: str) -> None:
    arms.violins(ax, data, "size", measure)
    ax.set(xlabel="Cells", ylabel=MEASURES[measure])
    ax.locator_params(axis="y", integer=True, min_n_ticks=1)
    ax.margins(y=0.1)


def both_measures(axes: Sequence[Axes], data: pd.DataFrame, title: str) -> None:
    for ax, measure in zip(axes, MEASURES, strict=True):
        by_size(ax, data, measure)
    axes[0].set_title(title, loc="left")
