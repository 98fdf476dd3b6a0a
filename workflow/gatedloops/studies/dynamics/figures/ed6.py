"""Zhang et al.'s Extended Data Fig. 6: the mouse task, and more recorded cells."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import cells, sketch
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("dynamics/cells",)
LAYOUT = "a;b;c"
ROW_INCHES = (0.9, 1.7, 1.7)

_PERIODS = (
    "A cue gives\nthe rule",
    "Delay, with\nno stimulus",
    "A light and a sound\nconflict",
    "The rule says\nwhich to follow",
)


def panels(tables: Tables) -> dict[str, Panel]:
    recorded = tables["dynamics/cells"]
    others = recorded[recorded["rank"] > 0]
    return {
        "a": Panel("The cross-modal task", _task, pd.DataFrame({"period": _PERIODS})),
        "b": cells.panel(others[others.delay == "short"]),
        "c": cells.panel(others[others.delay == "long"]),
    }


def _task(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    centres = np.linspace(0.11, 0.89, len(data))
    sketch.chain(ax, centres, 0.5, data.period)
