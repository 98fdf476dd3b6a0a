"""The article's figure on the PFC-MD circuit."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, verdicts
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("pfc_md/contexts", "pfc_md/runs")
CLAIMS_OF = ("fig5",)
LAYOUT = "aaabbccc"
ROW_INCHES = (2.0,)

_BLOCKS = {"context 1": "First rule", "context 2": "Switch", "context 1′": "Return"}


def panels(tables: Tables) -> dict[str, Panel]:
    contexts, runs = (tables[name] for name in TABLES)
    claims = dict(
        zip(["fig5b_first", "fig5b_switch", "fig5b_return"], _BLOCKS.values(), strict=True)
    )
    cued = runs.loc[runs.task == "cued", ["probability", *arms.CONVERGENCE]]
    return {
        "a": Panel("Supervised", _contexts, contexts[["block", *arms.CONVERGENCE]]),
        "b": verdicts.panel("", tables["claims/fig5"], claims, "Speed-up (×)"),
        "c": Panel("From uncertain reward", _rewarded, cued),
    }


def _contexts(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data.replace({"block": _BLOCKS}), "block", "updates", log=True)
    ax.set_ylabel("Updates to criterion")
    arms.key(ax, list(data.coupling.unique()), "upper left")


def _rewarded(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "probability", "updates", log=True)
    ax.set(xlabel="Probability of reward", ylabel="Updates to criterion")
