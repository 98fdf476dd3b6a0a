"""Zhang et al.'s Fig. 3: reinforcement learning."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, sketch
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
    return {
        "a": Panel("", _agent, pd.DataFrame({"output": ["Policy π", "Value V"]})),
        "b": Panel("Cognitive tasks", arms.by_task, by_task),
        "c": Panel("Mountain car", _hill, hill),
        "d": Panel("Value", _value_map, values[["position", "velocity", "value", "step"]]),
        "e": Panel("Mountain car", by_batch, cars[["batch_size", *arms.CONVERGENCE]]),
        "f": Panel(
            "Mountain car",
            _successes,
            successes[["batch_size", "coupling", "seed", "episodes", "successes"]],
        ),
        "g": Panel("Cart-pole", _cart, pd.DataFrame({"limit": ["|x| ≤ 2.4 m", "|θ| ≤ 0.2 rad"]})),
        "h": Panel("Cart-pole", by_batch, poles[["batch_size", *arms.CONVERGENCE]]),
    }


def _agent(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    sketch.box(ax, 0.5, 0.9, "Gated circuit")
    for x, output in zip((0.4, 0.82), data.output, strict=True):
        sketch.arrow(ax, (0.25 + x / 2.2, 0.81), (x, 0.6))
        sketch.box(ax, x, 0.5, output)
    sketch.box(ax, 0.42, 0.08, "Environment")
    sketch.arrow(ax, (0.4, 0.4), (0.4, 0.18), "action", (0.13, 0))
    sketch.arrow(ax, (0.14, 0.14), (0.14, 0.88))
    ax.text(0.06, 0.5, "observation", rotation=90, ha="center", va="center")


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
    mesh = ax.pcolormesh(grid.columns, grid.index, grid, rasterized=True)
    ax.figure.colorbar(mesh, ax=ax, pad=0.02)
    ax.plot(path.position, path.velocity, "w", linewidth=0.8)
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
    ax.set(xlabel="Batch size", ylabel=f"Successes (of {data.episodes.iloc[0]})")


def _cart(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    ax.axhline(0.2, color="k", linewidth=0.6)
    ax.fill_between([0.35, 0.65], 0.21, 0.38, color="0.6", linewidth=0)
    ax.plot([0.5, 0.58], [0.38, 0.95], "k", linewidth=2.5)
    for start, end in ((0.33, 0.1), (0.67, 0.9)):
        sketch.arrow(ax, (start, 0.3), (end, 0.3))
    for (x, y), limit in zip(((0.5, 0.08), (0.26, 0.75)), data.limit, strict=True):
        ax.text(x, y, limit, ha="center")
