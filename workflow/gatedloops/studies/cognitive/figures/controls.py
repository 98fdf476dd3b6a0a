"""Our controls beside the two published couplings."""

from functools import partial

from gatedloops.plotting import arms, ratios
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("cognitive/controls", "cognitive/control_ratios")
LAYOUT = "a;b"
ROW_INCHES = (2.9, 1.7)


def panels(tables: Tables) -> dict[str, Panel]:
    runs, compared = (tables[name] for name in TABLES)
    forest = partial(ratios.forest_by_task, row="coupling", label="Updates / multiplicative")
    return {
        "a": Panel("", arms.by_task, runs[["task", *arms.CONVERGENCE]]),
        "b": Panel(
            "",
            forest,
            compared[["task", "coupling", *ratios.COLUMNS]],
            (1, compared.task.nunique()),
        ),
    }
