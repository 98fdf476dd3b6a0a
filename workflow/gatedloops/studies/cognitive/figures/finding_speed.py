"""The article's figure on how fast each coupling learns the cognitive tasks."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, sketch, verdicts
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, NAMES

TABLES = ("cognitive/tasks",)
CLAIMS_OF = ("fig1",)
LAYOUT = "aaaaaa;bbbbcc"
ROW_INCHES = (1.55, 2.0)

_TASKS = ("go_nogo", "dm_fixed", "dm_rt", "multisensory", "mante")
_DRIVES = {"vanilla": "W r", "additive": "W r + h", "multiplicative": "(W ⊙ h hᵀ) r"}


def panels(tables: Tables) -> dict[str, Panel]:
    claims = {f"fig1b_{task}": NAMES[task] for task in _TASKS}
    runs = tables["cognitive/tasks"][["task", *arms.CONVERGENCE]]
    circuits = pd.DataFrame({"coupling": list(_DRIVES), "drive": list(_DRIVES.values())})
    return {
        "a": Panel("", _circuits, circuits),
        "b": Panel("", arms.by_task, runs),
        "c": verdicts.panel("", tables["claims/fig1"], claims, "Speed-up (×)"),
    }


def _circuits(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    for x, (coupling, drive) in zip((0.16, 0.5, 0.84), data.to_numpy(), strict=True):
        colour = COLOURS[coupling]
        ax.text(x, 0.98, f"{NAMES[coupling]}:  {drive}", ha="center", va="top", color=colour)
        ax.plot(x, 0.17, "o", markersize=24, markerfacecolor="none", markeredgecolor="k")
        ax.text(x, 0.17, "r", ha="center", va="center")
        sketch.arrow(ax, (x - 0.12, 0.17), (x - 0.026, 0.17), "input", (0, -0.1))
        # The recurrent weights leave the units and return to them.
        turn = {"arrowstyle": "-|>", "color": "k", "connectionstyle": "arc3,rad=-2.6"}
        ax.annotate("", (x + 0.021, 0.07), (x + 0.021, 0.27), arrowprops=turn)
        ax.text(x + 0.082, 0.17, "W", va="center")
        if coupling == "vanilla":
            continue
        sketch.box(ax, x + 0.02, 0.68, "Feedforward relay")
        sketch.arrow(ax, (x - 0.012, 0.3), (x - 0.012, 0.59))
        start, sign = (x + 0.012, "+") if coupling == "additive" else (x + 0.05, "×")
        sketch.arrow(ax, (start, 0.59), (start, 0.29), f"{sign} h", (0.024, 0.02), colour)
