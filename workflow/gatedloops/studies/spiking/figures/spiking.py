"""Marks that the figures of the spiking networks share."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks

MEASURES = {
    "convergence_epoch": "Convergence\nepoch",
    "accuracy_at_convergence": "Accuracy at\nconvergence (%)",
}
COLUMNS = ["size", "coupling", "seed", *MEASURES, "converged"]


def named(data: pd.DataFrame) -> pd.DataFrame:
    """An only coupling goes by "coupled", whatever its λ and η, and so has that colour."""
    kinds = set(data.coupling) - {"uncoupled"}
    return data.replace({"coupling": {kinds.pop(): "coupled"}}) if len(kinds) == 1 else data


def by_size(ax: Axes, data: pd.DataFrame, measure: str) -> None:
    centres = arms.violins(ax, data := named(data), "size", measure)
    if "published" in data and measure == "accuracy_at_convergence":
        arms.published(ax, data, "size", centres)
    ax.set(xlabel="Cells", ylabel=MEASURES[measure])
    ax.margins(y=0.1)
    marks.whole_numbers(ax)


def key(ax: Axes, data: pd.DataFrame) -> None:
    arms.key_beside(ax, list(named(data).coupling.unique()))


def both_measures(axes: Sequence[Axes], data: pd.DataFrame, title: str) -> None:
    for ax, measure in zip(axes, MEASURES, strict=True):
        by_size(ax, data, measure)
    axes[0].set_title(title, loc="left")
