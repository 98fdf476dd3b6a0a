"""Marks that the figures of the three-area circuit share."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks
from gatedloops.plotting.panel import Panel

_COLUMNS = ["coupling", "trained", "tested", "seed", "time_ms", "accuracy"]


def decoding(table: pd.DataFrame, title: str, pairs: list[tuple[str, str]], **where: str) -> Panel:
    """An axes for each pair of the kind of trial trained on and the kind tested on."""
    rows = table[(table[list(where)] == pd.Series(where)).all(axis=1)]
    rows = pd.concat(rows[(rows.trained == a) & (rows.tested == b)] for a, b in pairs)
    return Panel(
        "",
        partial(_decoding, title=title),
        rows.assign(coupling=rows.area)[_COLUMNS],
        (1, len(pairs)),
    )


def _decoding(axes: Sequence[Axes], data: pd.DataFrame, title: str) -> None:
    for ax, ((trained, tested), rows) in zip(
        axes, data.groupby(["trained", "tested"], sort=False), strict=True
    ):
        arms.curves(ax, rows, "time_ms", "accuracy")
        ax.axhline(50, color="k", linestyle=":", linewidth=0.6)
        name = f"{title}{trained if title else trained.title()} → {tested}"
        ax.set(title=name, xlabel="From cue (ms)", ylabel="", ylim=(35, 103))
        ax.locator_params(axis="x", nbins=4)
    axes[0].set_ylabel("Decoding (%)")
    if len(axes) == 1:
        arms.key(axes[0], list(data.coupling.unique()), "upper left")


def cosines(ax: Axes, data: pd.DataFrame, onset: str = "cue") -> None:
    """One network's cosine on each step, and its logistic fit."""
    colour = arms.colour_of(data.coupling.iloc[0])
    ax.plot(data.time_ms, data.cosine, "o", color=colour, markersize=2.5)
    ax.plot(data.time_ms, data.fit, color=colour)
    if "published" in data:
        for _, rows in data.groupby("published"):
            ax.plot(rows.time_ms, rows.published, **marks.PUBLISHED_LINE)
    ax.set(xlabel=f"From {onset} (ms)", ylabel="cos Θ", ylim=(-0.03, 1.03))


def angles(ax: Axes, data: pd.DataFrame, x: str) -> None:
    long = data.melt([x, "seed"], ["first", "second"], "coupling", "angle")
    centres = arms.violins(ax, long, x, "angle")
    if "published" in data:
        arms.published(ax, data.assign(coupling="first"), x, centres)
    ax.set(ylabel="Principal angle (°)", ylim=(0, 93), yticks=[0, 45, 90])
    arms.key(ax, ["first", "second"], columns=3)


def by_gain(ax: Axes, data: pd.DataFrame, y: str, y_label: str, **look: Any) -> None:
    arms.curves(ax, data, "gain", y, points=True, error="sd", **look)
    ax.set(xlabel="Pulvinar gain", ylabel=y_label)
