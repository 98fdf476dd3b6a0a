"""The article's figure on self-coupled spiking networks."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, verdicts
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("spiking/controls",)
CLAIMS_OF = ("fig4",)
LAYOUT = "ac;bc"
ROW_INCHES = (1.7, 1.4)


def panels(tables: Tables) -> dict[str, Panel]:
    ledger, runs = tables["claims/fig4"], tables["spiking/controls"]
    rules = {"stdp": ("c", "STDP"), "bptt50": ("d", "BPTT")}
    lines = [(key, *rule, size) for key, rule in rules.items() for size in (30, 50, 100)]
    gains = {f"fig4{panel}_accuracy_{n}": f"{name}, {n} cells" for _, panel, name, n in lines}
    gains |= {"fig4f_accuracy": "STDP, MNIST", "fig4g_accuracy": "BPTT, MNIST"}
    savings = {f"fig4b_speed_{key}_{n}": f"{name}, {n} cells" for key, _, name, n in lines}
    runs = runs[(runs.task == "line") & (runs.control.isna() | (runs.control == "no_recurrence"))]
    arm = runs.coupled.map({True: "self_gated", False: "uncoupled"})
    arm = arm.where(runs.control.isna(), "no_recurrence")
    shown = runs.assign(coupling=arm, rule=runs.rule.str.upper())
    return {
        "a": verdicts.panel("", ledger, gains, "Accuracy gained (points)"),
        "b": verdicts.panel("", ledger, savings, "Epochs saved (%)"),
        "c": Panel("Line task", _controls, shown[["rule", "coupling", "seed", "final_accuracy"]]),
    }


def _controls(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "rule", "final_accuracy")
    ax.set_ylabel("Final accuracy (%)")
    arms.key(ax, list(data.coupling.unique()), "lower left")
