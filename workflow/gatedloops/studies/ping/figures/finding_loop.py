"""The article's figure on the inhibitory loop, added after training or present from the start."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import marks
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS
from gatedloops.studies.ping.figures import ping_sweep

TABLES = ("ping/sweep", "ping/loop_rasters", "ping/final")
CLAIMS_OF = ("ping_sweep", "exp022")
LAYOUT = "aaabbb;ccddee"
ROW_INCHES = (1.5, 2.0)


def panels(tables: Tables) -> dict[str, Panel]:
    published = tables["claims/exp022"].set_index("claim").published
    final = tables["ping/final"][["network", "seed", "e_rate_hz", "accuracy"]]
    theirs = pd.DataFrame(
        {
            "e_rate_hz": published[f"exp022_{name}_e_rate"],
            "published": published[f"exp022_{name}_accuracy"],
        }
        for name in final.network.unique()
    )
    both = pd.concat([final.astype({"seed": "Int64"}), theirs])
    swept = ping_sweep.panels({**tables, "claims": tables["claims/ping_sweep"]})
    return swept | {"e": Panel("As trained", _trained, both)}


def _trained(ax: Axes, data: pd.DataFrame) -> None:
    names = {"coba": "Without the loop", "ping": "With the loop"}
    for network, rows in data.groupby("network"):
        look = {"color": COLOURS[network], "markersize": 2.5, "zorder": 4, "label": names[network]}
        ax.plot(rows.e_rate_hz, rows.accuracy, "o", **look)  # type: ignore[arg-type]
    ax.legend(loc="lower left", handletextpad=0.1)
    marks.published_points(ax, data, "e_rate_hz")
    ax.set(xlabel="E rate (Hz)", ylabel="Test accuracy (%)", xlim=(0, None))
    ax.set_ylim(min(80, data.accuracy.min() - 5), 100)
