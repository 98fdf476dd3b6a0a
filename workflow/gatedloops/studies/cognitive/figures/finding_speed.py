"""The article's figure on how fast each coupling learns the cognitive tasks."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, sketch, verdicts
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, NAMES

TABLES = ("cognitive/tasks",)
CLAIMS_OF = ("fig1",)
LAYOUT = "aaaaaa;bbbbcc"
ROW_INCHES = (1.25, 2.1)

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
    for x, (coupling, drive) in zip((0.13, 0.47, 0.83), data.to_numpy(), strict=True):
        colour, units = COLOURS[coupling], sketch.box(ax, x, 0.3, "Recurrent units r")
        ax.text(x, 0, f"{NAMES[coupling]}: {drive}", ha="center", va="center", color=colour)
        sketch.link(ax, units.at("left", out=15), units.at("left"))
        sketch.label(ax, units.at("left", 0, 17), "Input", "right")
        relay = None if coupling == "vanilla" else sketch.box(ax, x, 0.92, "Feedforward relay")
        sketch.relay_loop(ax, units, relay, [coupling])
