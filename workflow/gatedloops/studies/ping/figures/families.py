"""The panels that exp022's training families share."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gatedloops.plotting import arms, marks, rasters
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, NAMES

ROW_INCHES = (2.5, 2.1)

_LABELS = {
    "accuracy": "Test accuracy (%)",
    "validation_accuracy": "Validation accuracy (%)",
    "e_rate_hz": "E rate (Hz)",
    "peak_hz": "Spectral peak (Hz)",
    "contrast": "Rhythm contrast",
}


def panels(
    tables: Tables, family: str, varied: str, measures: Mapping[str, Mapping[str, str]]
) -> dict[str, Panel]:
    """Learning curves, a raster, and each of the `measures` after the last epoch.

    A measure comes with the claims that give its published values, and the condition of each.
    """
    final, learning, spikes = (
        tables[f"exp022/{family}{end}"] for end in ("", "_learning", "_raster")
    )
    columns = ["condition", "network", "seed", "epoch", "selected", "validation_accuracy"]
    draw = partial(curves, label=_LABELS["validation_accuracy"], top=100, by="condition")
    example = f"{NAMES[spikes.network[0]]}, {spikes.condition[0]}, on a 0"
    found = {
        "a": Panel("Learning", draw, learning[columns]),
        "b": Panel(example, rasters.raster, spikes[rasters.COLUMNS]),
    }
    for letter, (measure, claims) in zip("cde", measures.items(), strict=False):
        places = {f"exp022_{claim}": condition for claim, condition in claims.items()}
        data = final[["condition", "network", "seed", measure]]
        if places:
            data = marks.with_published(data, tables, "condition", places)
            data.loc[data.seed.isna(), "network"] = [
                "coba" if "coba" in c else "ping" for c in places
            ]
        found[letter] = Panel("", partial(_by_condition, y=measure, x_label=varied), data)
    return found


def curves(
    ax: Axes, data: pd.DataFrame, label: str, top: float | None, by: str = "network"
) -> None:
    """The measure by epoch, a line a network. COBA is dashed. A dot marks the best epoch."""
    (column,), groups, lines = data.filter(like="validation_"), list(data[by].unique()), {}
    shades = dict(zip(groups, marks.shades(len(groups)), strict=True))
    for (group, network, _), run in data.groupby([by, "network", "seed"], sort=False):
        colour = COLOURS[network] if by == "network" or len(groups) == 1 else shades[group]
        dashes, chosen = "--" if network == "coba" else "-", run[run.selected]
        name = NAMES[network] if by == "network" or len(groups) == 1 else group
        (lines[name],) = ax.plot(run.epoch, run[column], dashes, color=colour, linewidth=0.8)
        ax.plot(chosen.epoch, chosen[column], "o", color=colour, markersize=3)
    if "published" in data:
        marks.published_points(ax, data.drop_duplicates("published"), "epoch")
        lines["Published, on test images"] = ax.lines[-1]
    ax.set(xlabel="Epoch", ylabel=label, ylim=(0, top))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.legend(lines.values(), lines.keys(), ncols=1 + (len(lines) > 3))


def _by_condition(ax: Axes, data: pd.DataFrame, y: str, x_label: str) -> None:
    names = list(data.dropna(subset="seed").condition.unique())
    placed = data.assign(x=data.condition.map({name: x for x, name in enumerate(names)}))
    for network, rows in placed.groupby("network"):
        marks.over_seeds(ax, rows, "x", y, COLOURS[network], NAMES[network])
        ax.plot(rows.groupby("x")[y].mean(), "_", color=COLOURS[network], markersize=8)
        if "published" in data:
            marks.published_points(ax, rows.assign(x=rows.x + 0.2), "x", COLOURS[network])
    ticks = [name.removesuffix(" Hz").removesuffix(" ms").removesuffix(" µS") for name in names]
    ax.set(xticks=np.arange(len(names)), xticklabels=ticks, xlim=(-0.5, len(names) - 0.5))
    ax.set(xlabel=x_label, ylabel=_LABELS[y])
    if data.network.nunique() > 1:
        arms.key(ax, list(data.network.unique()))
