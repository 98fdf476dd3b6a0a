"""The article's figure on learning from reward."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, verdicts
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import NAMES

TABLES = ("reinforcement/tasks", "reinforcement/mountain_car", "reinforcement/cart_pole")
CLAIMS_OF = ("fig3",)
LAYOUT = "aaaaaaabb"
ROW_INCHES = (2.1,)

_TASKS = ("go_nogo", "dm_fixed", "dm_rt", "multisensory", "mante")


def panels(tables: Tables) -> dict[str, Panel]:
    runs = pd.concat(tables[name] for name in TABLES).query("variant == 'primary'")
    claims = {f"fig3b_{task}": NAMES[task] for task in _TASKS}
    claims |= {"fig3e_usual": NAMES["mountain_car"], "fig3h_cart_pole": NAMES["cart_pole"]}
    return {
        "a": Panel("", _updates, runs[["environment", *arms.CONVERGENCE]]),
        "b": verdicts.panel("", tables["claims/fig3"], claims, "Speed-up (×)"),
    }


def _updates(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "environment", "updates", log=True)
    names = data.environment.drop_duplicates().map(arms.name_of)
    short = names.replace({"Multisensory": "Multi-\nsensory", "Mountain car": "Mountain\ncar"})
    ax.set(xticklabels=short, ylabel="Updates to criterion")
    ax.tick_params(axis="x", labelsize=6.5)
    arms.key(ax, list(data.coupling.unique()), "lower left")
