"""Zhang et al.'s Fig. 7: navigation and replay in the entorhinal-hippocampal circuit."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable

from gatedloops.plotting import arms, marks, sketch
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import BROWN, COLOURS, SKY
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
ROW_INCHES = (1.75, 1.7, 1.6, 1.6)


def panels(tables: Tables) -> dict[str, Panel]:
    maps, runs, learning, run, events, speeds = (tables[name] for name in TABLES)
    speeds = speeds.groupby(["tau_ms", "speed"], as_index=False)["count"].sum()
    published = tables["claims"].set_index("claim").published
    speeds["published"] = speeds.tau_ms.map("fig7g_speed_{:g}".format).map(published)
    runs = runs.assign(published_ratio=published.fig7b_speed)
    return {
        "a": Panel("", _circuit, maps[maps.arena == "circle"]),
        "b": Panel("", _convergence, runs[["variant", *arms.CONVERGENCE, "published_ratio"]]),
        "c": Panel("", arena.errors, learning),
        "d": Panel("", _remapping, maps[maps["rank"] == 0], (2, 4)),
        "e": Panel("", _running, run, (1, 2)),
        "f": Panel("", _resting, events[events.part != "ca3"], (2, 3)),
        "g": Panel("At rest", _speeds, speeds),
    }


def _circuit(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    places = {"EC": (0.13, 0.72), "DG": (0.3, 0.72), "CA3": (0.3, 0.24), "CA1": (0.13, 0.24)}
    ec, dg, ca3, ca1 = (sketch.box(ax, *place, name) for name, place in places.items())
    sketch.link(ax, ec.at("top", out=13), ec.at("top"))
    sketch.label(ax, ec.at("top", out=18), "Velocity and view")
    sketch.link(ax, ec.at("right"), dg.at("left"))
    sketch.link(ax, dg.at("bottom"), ca3.at("top"))
    sketch.link(ax, ca3.at("left"), ca1.at("right"))
    sketch.link(ax, ec.at("bottom", 4), ca1.at("top", 4))
    sketch.loop(ax, ec, "left")
    sketch.loop(ax, ca3, "right")
    added, gated = COLOURS["additive"], COLOURS["multiplicative"]
    sketch.link(ax, ca1.at("top", -4), ec.at("bottom", -4), added)
    sketch.label(ax, ca1.at("top", -6, 18), "+ h", "right", added)
    sketch.link(ax, ca1.at("left"), ec.at("left", -2, sketch.LOOP_POINTS), gated, bend=-0.6)
    sketch.label(ax, ca1.at("left", 22, 23), "× h", "right", gated)
    ax.text(0.2, 0.04, "Position is read from DG, CA3 and CA1", ha="center", size=7)
    for column, (area, cells) in enumerate(data.groupby("area", sort=False)):
        for rank, rows in cells.groupby("rank"):
            inset = ax.inset_axes((0.44 + 0.125 * column, 0.5 - 0.5 * rank, 0.115, 0.44))
            arena.rate_map(inset, rows, "" if rank else area.upper())
    scale = ScalarMappable(cmap=marks.RAMP_MAP)
    bar = ax.inset_axes((0.95, 0.1, 0.012, 0.75))
    ax.figure.colorbar(scale, bar, ticks=[0, 1], label="Rate / peak")


def _convergence(ax: Axes, data: pd.DataFrame) -> None:
    arms.convergence(ax, data, "variant")
    ax.set_xticks([-0.2, 0.2], ["Add.", "Mult."])
    arms.key(ax, [], "center left")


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
    fastest = np.quantile(data.speed, 0.995, weights=data["count"], method="inverted_cdf")
    width = 0.04 * np.ceil(fastest / 2)  # whole bins of the table
    for (tau, rows), colour in zip(data.groupby("tau_ms"), (BROWN, SKY) * len(data), strict=False):
        ax.hist(
            rows.speed.clip(upper=fastest),
            bins=np.arange(0, fastest + width, width).tolist(),
            weights=rows["count"],
            histtype="step",
            color=colour,
            label=f"τ = {tau:g} ms",
        )
        for speed in rows.published.dropna().unique():
            marks.diamonds(ax, speed, 0, colour, f"Published, {speed:g} m/s")
    ax.set(xlabel="Speed of the decoded path (m/s)", ylabel="Events")
    ax.legend()
