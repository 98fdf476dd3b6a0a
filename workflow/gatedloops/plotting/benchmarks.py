"""Learning curves on IMDb, TREC-6 and CIFAR-10."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks
from gatedloops.plotting.panel import Panel, Tables

_LABELS = {
    "update": "Update",
    "epoch": "Epoch",
    "loss": "Training loss",
    "training_loss": "Training loss",
    "accuracy": "Test accuracy (%)",
    "gradient": "Recurrent gradient (L1)",
}


def curve_panels(tables: Tables, wanted: dict[str, tuple[str, str]]) -> dict[str, Panel]:
    """`wanted` has each letter's data set and measure. Those that were not run are left out."""
    panels: dict[str, Panel] = {}
    named: list[str] = []
    for letter, (dataset, measure) in wanted.items():
        name, x = (
            ("imdb_updates", "update") if measure in ("loss", "gradient") else ("learning", "epoch")
        )
        table = tables.get(f"sequences/{name}")
        if table is not None and dataset in set(table.dataset):
            rows = table.loc[table.dataset == dataset, ["coupling", "seed", x, measure]].dropna()
            new = [coupling for coupling in rows.coupling.unique() if coupling not in named]
            named += new
            draw = partial(_curves, x=x, y=measure, key=new)
            panels[letter] = Panel(arms.name_of(dataset), draw, rows)
    return panels


def _curves(ax: Axes, data: pd.DataFrame, x: str, y: str, key: list[str]) -> None:
    arms.curves(ax, data, x, y)
    ax.set(xlabel=_LABELS[x], ylabel=_LABELS[y])
    ax.locator_params(axis="x", integer=True)
    if y == "gradient" and len(data):
        arms.log_axis(ax, "y")
    if "published" in data:
        ax.axhline(data.published.iloc[0], **marks.PUBLISHED_LINE)
    if key:
        arms.key(ax, key, "lower right" if y == "accuracy" else "upper right")
