"""Zhang et al.'s Extended Data Fig. 1: convergence at a small batch size."""

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("cognitive/small_batch",)
LAYOUT = "a"
ROW_INCHES = (2.4,)


def panels(tables: Tables) -> dict[str, Panel]:
    runs = tables["cognitive/small_batch"]
    return {
        "a": Panel(
            f"Batch size {runs.batch_size.iloc[0]}", arms.by_task, runs[["task", *arms.CONVERGENCE]]
        )
    }
