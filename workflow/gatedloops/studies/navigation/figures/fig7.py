"""Zhang et al.'s Fig. 7: navigation and replay in the entorhinal-hippocampal circuit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, sketch
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, MINOR
from gatedloops.studies.navigation.figures import arena

TABLES = (
    "navigation/maps",
    "navigation/convergence",
    "navigation/learning",
    "navigation/run",
    "navigation/events",
    "navigation/speeds",
)
LAYOUT = "aaaaaaaa;bbccdddd;eeeeffff;ggggffff"
ROW_INCHES = (1.1, 1.7, 1.6, 1.6)


def panels(tables: Tables) -> dict[str, Panel]:
    maps, runs, learning, run, events, speeds = (tables[name] for name in TABLES)
    speeds = speeds.groupby(["tau_ms", "speed"], as_index=False)["count"].sum()
    return {
        "a": Panel("", _circuit, maps[maps.arena == "circle"], (1, 10)),
        "b": Panel("", _convergence, runs[["variant", *arms.CONVERGENCE]]),
        "c": Panel("", arena.errors, learning),
        "d": Panel("", _remapping, maps[maps["rank"] == 0], (2, 4)),
        "e": Panel("", _running, run, (1, 2)),
        "f": Panel("", _resting, events[events.part != "ca3"], (2, 3)),
        "g": Panel("At rest", _speeds, speeds),
    }


def _circuit(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    ax, places = axes[0], {"EC": (0.1, 0.9), "DG": (1.3, 0.9), "CA3": (1.3, 0.1), "CA1": (0.1, 0.1)}
    for unused in axes[:2]:
        sketch.blank(unused)
    for name, place in places.items():
        ax.text(*place, name, ha="center", va="center").set_in_layout(False)
    for start, end, head in [
        ((0.4, 0.9), (1, 0.9), "-|>"),
        ((1.3, 0.78), (1.3, 0.22), "-|>"),
        ((0.95, 0.1), (0.45, 0.1), "-|>"),
        ((0.1, 0.22), (0.1, 0.78), "<|-|>"),
    ]:
        arrow = {"arrowstyle": head, "color": "k", "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", end, start, arrowprops=arrow, annotation_clip=False).set_in_layout(False)
    for ax, ((area, _), rows) in zip(
        axes[2:], data.groupby(["area", "rank"], sort=False), strict=True
    ):
        arena.rate_map(ax, rows, area.upper())


def _convergence(ax: Axes, data: pd.DataFrame) -> None:
    arms.convergence(ax, data, "variant")
    ax.set_xticks([-0.2, 0.2], ["Add.", "Mult."])


def _remapping(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    cells = data.sort_values("arena", kind="stable").groupby(["arena", "area"], sort=False)
    for ax, ((shape, area), rows) in zip(axes, cells, strict=True):
        arena.rate_map(ax, rows, area.upper() if shape == "circle" else "")


def _running(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    cells = data[data.part == "cells"]
    arena.path(axes[0], data[data.part == "path"], "k")
    axes[0].set(title="Running", ylabel="y (m)")
    arena.heat(axes[1], cells.reindex(columns=["cell", "step", "rate"]))
    axes[1].set_ylabel("CA1 cell")


def _resting(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for track, cells, (_, event) in zip(axes[:3], axes[3:], data.groupby("path"), strict=True):
        arena.path(track, event[event.part == "ca1"], COLOURS["ca1"])
        track.plot(
            event.x[event.part == "start"],
            event.y[event.part == "start"],
            "ko",
            markersize=3,
            fillstyle="none",
        )
        arena.heat(cells, event[event.part == "cells"])
        reach = (
            0.6 * np.ptp((shown := event[event.part != "cells"])[["x", "y"]], axis=0).max() + 0.01
        )
        x, y = (shown[["x", "y"]].max() + shown[["x", "y"]].min()) / 2
        track.set_aspect("equal", "box")
        track.set(xlim=(x - reach, x + reach), ylim=(y - reach, y + reach))
        track.set(xticks=[], yticks=[], xlabel=f"{200 * reach:.0f} cm wide")
    axes[1].set_title("At rest")
    axes[3].set_ylabel("CA1 cell")


def _speeds(ax: Axes, data: pd.DataFrame) -> None:
    for (tau, rows), colour in zip(data.groupby("tau_ms"), MINOR[1:] * len(data), strict=False):
        ax.hist(
            rows.speed,
            bins=40,
            range=(0, data.speed.max() + 0.01),
            weights=rows["count"],
            histtype="step",
            color=colour,
            label=f"τ = {tau:g} ms",
        )
    ax.set(xlabel="Speed of the decoded path (m/s)", ylabel="Events")
    ax.legend()
