"""Zhang et al.'s Extended Data Fig. 5: delays longer than the one trained."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks, paths
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("cognitive/robustness", "cognitive/robustness_paths")
LAYOUT = "abb"
ROW_INCHES = (2.7,)


def panels(tables: Tables) -> dict[str, Panel]:
    measures, trajectories = (tables[name] for name in TABLES)
    shown = trajectories.drop(columns=["speed", "in_delay"])
    chance = tables["claims"].set_index("claim").published.ed5a_chance
    longest = (measures.coupling == "additive") & (measures.delay_ms == measures.delay_ms.max())
    measures = measures.assign(published=longest.map({True: chance}))
    return {
        "a": Panel(
            "DM fixed, top coherence",
            _accuracy,
            measures[["coupling", "seed", "delay_ms", "forced_accuracy", "published"]],
        ),
        "b": Panel("", _trajectories, shown, (2, shown.delay_ms.nunique())),
    }


def _accuracy(ax: Axes, data: pd.DataFrame) -> None:
    arms.curves(ax, data, "delay_ms", "forced_accuracy", points=True)
    marks.published_points(ax, data.drop_duplicates("published"), "delay_ms")
    ax.axhline(50, color="k", linestyle=":", linewidth=0.8)
    ax.set(xlabel="Delay (ms)", ylabel="Accuracy (%)", ylim=(-3, 103))
    arms.key(ax, list(data.coupling.unique()), "lower left")


def _trajectories(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, ((coupling, delay), rows) in zip(
        axes, data.groupby(["coupling", "delay_ms"]), strict=True
    ):
        paths.trajectories(ax, rows, f"{arms.name_of(coupling)}\n{delay:g} ms")
