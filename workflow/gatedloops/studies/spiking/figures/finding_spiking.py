"""The article's figure on self-coupled spiking networks."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, verdicts
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("spiking/controls",)
CLAIMS_OF = ("fig4", "ed7")
LAYOUT = "ab;.cc."
ROW_INCHES = (2.4, 1.5)

_RULES = {
    "stdp": ("fig4c_accuracy", "STDP"),
    "bptt1": ("ed7_accuracy_bptt1", "BPTT 1"),
    "bptt50": ("fig4d_accuracy", "BPTT 50"),
    "bptt100": ("ed7_accuracy_bptt100", "BPTT 100"),
}


def panels(tables: Tables) -> dict[str, Panel]:
    ledger = pd.concat(tables[f"claims/{figure}"] for figure in CLAIMS_OF)
    runs = tables["spiking/controls"]
    lines = [(key, *rule, size) for key, rule in _RULES.items() for size in (30, 50, 100)]
    gains = {f"{prefix}_{n}": f"{name}, {n} cells" for _, prefix, name, n in lines}
    gains |= {"fig4f_accuracy": "STDP, MNIST", "fig4g_accuracy": "BPTT, MNIST"}
    savings = {f"fig4b_speed_{key}_{n}": f"{name}, {n} cells" for key, _, name, n in lines}
    runs = runs[(runs.task == "line") & (runs.control.isna() | (runs.control == "no_recurrence"))]
    arm = runs.coupled.map({True: "self_gated", False: "ungated"})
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
    arms.key_beside(ax, list(data.coupling.unique()))
