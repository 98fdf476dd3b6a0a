"""Zhang et al.'s Fig. 3: reinforcement learning."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from gatedloops.plotting import arms, marks, sketch
from gatedloops.plotting.panel import Panel, Tables

TABLES = (
    "reinforcement/tasks",
    "reinforcement/value_map",
    "reinforcement/mountain_car",
    "reinforcement/successes",
    "reinforcement/cart_pole",
)
LAYOUT = "aabbbb;ccddee;ffgghh"
ROW_INCHES = (2.0, 1.8, 1.8)


def panels(tables: Tables) -> dict[str, Panel]:
    tasks, values, cars, successes, poles = (tables[name] for name in TABLES)
    by_batch = partial(arms.convergence, x="batch_size", x_label="Batch size")
    position = np.linspace(-1.2, 0.6, 60)
    hill = pd.DataFrame({"position": position, "height": 0.45 * np.sin(3 * position) + 0.55})
    by_task = tasks.rename(columns={"environment": "task"})[["task", *arms.CONVERGENCE]]
    published = tables["claims"].set_index("claim").published
    by_task["published_ratio"] = ("fig3b_" + by_task.task).map(published)
    cars, poles = (
        runs[["batch_size", *arms.CONVERGENCE]].assign(published_ratio=published[claim])
        for runs, claim in ((cars, "fig3e_usual"), (poles, "fig3h_cart_pole"))
    )
    return {
        "a": Panel("", _agent, pd.DataFrame({"output": ["Policy π", "Value V"]})),
        "b": Panel("Cognitive tasks", arms.by_task, by_task),
        "c": Panel("Mountain car", _hill, hill),
        "d": Panel("Value", _value_map, values[["position", "velocity", "value", "step"]]),
        "e": Panel("Mountain car", by_batch, cars),
        "f": Panel(
            "Mountain car",
            _successes,
            successes[["batch_size", "coupling", "seed", "episodes", "successes"]],
        ),
        "g": Panel("Cart-pole", _cart, pd.DataFrame({"limit": ["|x| ≤ 2.4 m", "|θ| ≤ 0.2 rad"]})),
        "h": Panel("Cart-pole", by_batch, poles),
    }


def _agent(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    units = sketch.box(ax, 0.37, 0.52, "Recurrent units")
    sketch.relay_loop(ax, units, sketch.box(ax, 0.37, 0.94, "Feedforward relay"))
    policy, value = (
        sketch.box(ax, 0.86, y, k) for y, k in zip((0.08, 0.52), data.output, strict=True)
    )
    world = sketch.box(ax, 0.24, 0.08, "Environment")
    sketch.link(ax, units.at("right"), value.at("left"))
    sketch.link(ax, units.at("bottom", 22), policy.at("top"))
    sketch.link(ax, policy.at("left"), world.at("right"))
    sketch.link(ax, world.at("top"), units.at("bottom", -20))
    sketch.label(ax, world.at("right", 7, 21), "action")
    sketch.label(ax, world.at("top", 4, 14), "observation", "left")


def _hill(ax: Axes, data: pd.DataFrame) -> None:
    ax.plot(data.position, data.height, "k")
    for position, marker, text in [(-0.5, "o", "Start"), (0.5, "X", "Goal")]:
        height = np.interp(position, data.position, data.height)
        ax.plot(position, height + 0.04, marker, color="k", markersize=6)
        ax.text(position, height + 0.13, text, ha="center")
    ax.set(xlabel="Position", ylabel="Height", ylim=(0, 1.3))


def _value_map(ax: Axes, data: pd.DataFrame) -> None:
    grid, path = (
        data[data.step.isna()].pivot(index="velocity", columns="position", values="value"),
        data.dropna(subset="step"),
    )
    mesh = ax.pcolormesh(grid.columns, grid.index, grid, cmap=marks.RAMP_MAP, rasterized=True)
    halo = withStroke(linewidth=1.8, foreground="w")
    ax.figure.colorbar(mesh, ax=ax, pad=0.02)
    ax.plot(path.position, path.velocity, "k", linewidth=0.7, path_effects=[halo])
    for end, marker in ((path.iloc[0], "o"), (path.iloc[-1], "X")):
        ax.plot(
            end.position,
            end.velocity,
            marker,
            color="w",
            markeredgecolor="k",
            markeredgewidth=0.4,
            markersize=5,
        )
    ax.set(xlabel="Position", ylabel="Velocity")


def _successes(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "batch_size", "successes")
    marks.whole_numbers(ax)
    ax.set(xlabel="Batch size", ylabel=f"Successes (of {data.episodes.iloc[0]})")


def _cart(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    ax.axhline(0.2, color="k", linewidth=0.6)
    ax.fill_between([0.35, 0.65], 0.21, 0.38, facecolor="none", edgecolor="k")
    ax.plot([0.5, 0.58], [0.38, 0.95], "k", linewidth=2.5)
    for start, end in ((0.33, 0.1), (0.67, 0.9)):
        sketch.arrow(ax, (start, 0.3), (end, 0.3))
    for (x, y), limit in zip(((0.5, 0.08), (0.26, 0.75)), data.limit, strict=True):
        ax.text(x, y, limit, ha="center")
