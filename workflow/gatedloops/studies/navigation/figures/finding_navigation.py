"""The article's figure on the entorhinal-hippocampal circuit."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.navigation.figures import arena

TABLES = ("navigation/maps", "navigation/learning", "navigation/sequences")
LAYOUT = "aabbbccc"
ROW_INCHES = (2.0,)


def panels(tables: Tables) -> dict[str, Panel]:
    maps, learning, sequences = (tables[name] for name in TABLES)
    rest = sequences.query("variant == 'primary' and state == 'rest'")
    rest = rest.loc[rest.tau_ms == rest.tau_ms.max(), ["network", "coupling", "seed", "score"]]
    return {
        "a": Panel("", _maps, maps.query("arena == 'circle' and rank == 0"), (2, 2)),
        "b": Panel("Learning", _learning, learning),
        "c": Panel("Replay at rest", _replay, rest.sort_values("coupling", kind="stable")),
    }


def _maps(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (area, rows) in zip(axes, data.groupby("area", sort=False), strict=True):
        arena.rate_map(ax, rows, arms.name_of(area))


def _learning(ax: Axes, data: pd.DataFrame) -> None:
    arena.errors(ax, data)
    arms.key(ax, list(data.coupling.unique()), "upper right")


def _replay(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data.assign(network=data.network.str.title()), "network", "score")
    ax.set(xlabel="Weights", ylabel="Sequence score")
