"""Numbers for what Zhang et al.'s Fig. 7 shows by example, and our controls."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.navigation.figures import arena

TABLES = (
    "navigation/control_learning",
    "navigation/removals",
    "navigation/tuning",
    "navigation/remapping",
    "navigation/sequences",
)
LAYOUT = "aabbcc;ddeeff;ggghhh"
ROW_INCHES = (1.8, 1.9, 1.7)


def panels(tables: Tables) -> dict[str, Panel]:
    learning, removals, tuning, remapping, sequences = (tables[name] for name in TABLES)
    stated = tuning[tuning.variant == "primary"]
    grids = stated[(stated.measure == "grid") & (stated.network == "trained")]
    grids = grids.assign(coupling=grids.kind.replace("shuffled", "chance"))
    bits = stated[(stated.measure == "information") & (stated.kind == "observed")]
    removals = removals[removals.variant == "roaming"]
    sequences = sequences.replace({"network": {"shuffled": "weights shuffled"}})
    resting = sequences[
        (sequences.tau_ms == sequences.tau_ms.max()) & (sequences.variant == "primary")
    ].sort_values("coupling", kind="stable")
    running = sequences[(sequences.state == "running") & (sequences.variant == "roaming")]

    def seeds(
        title: str, table: pd.DataFrame, x: str, y: str, label: str, key: bool = False
    ) -> Panel:
        return Panel(
            title,
            partial(_seeds, x=x, y=y, label=label, key=key),
            table[[x, "coupling", "seed", y]],
        )

    return {
        "a": Panel("Roaming", arena.errors, learning[learning.variant == "roaming"]),
        "b": Panel(
            "Bounded gate, no penalty", arena.errors, learning[learning.variant == "bounded gate"]
        ),
        "c": seeds(
            "Roaming, input removed", removals, "removed", "error_cm", "Position error (cm)"
        ),
        "d": seeds(
            "Grid cells",
            grids,
            "area",
            "percent",
            "Past the shuffles (%)",
            True,
        ),
        "e": seeds(
            "Spatial tuning",
            bits.assign(coupling=bits.network),
            "area",
            "score",
            "Bits a spike",
            True,
        ),
        "f": seeds(
            "Remapping",
            remapping.assign(coupling=remapping.arena),
            "area",
            "correlation",
            "Correlation with circle",
            True,
        ),
        "g": seeds("At rest", resting, "network", "score", "Sequence score", True),
        "h": seeds("Roaming", running, "network", "score", "Sequence score"),
    }


def _seeds(ax: Axes, data: pd.DataFrame, x: str, y: str, label: str, key: bool) -> None:
    arms.violins(ax, data, x, y)
    ax.set_ylabel(label)
    if key:
        arms.key(ax, list(data.coupling.unique()))
