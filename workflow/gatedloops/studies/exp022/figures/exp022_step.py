"""PING classifiers by time step (exp022, TR-04)."""

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.ping.figures import families

TABLES = ("exp022/step", "exp022/step_learning", "exp022/step_raster")
LAYOUT = "ab;cd"
ROW_INCHES = families.ROW_INCHES

_MEASURES: dict[str, dict[str, str]] = {
    "accuracy": {},
    "e_rate_hz": {"fine_step_e_rate": "0.05 ms", "coarse_step_e_rate": "0.6 ms"},
}


def panels(tables: Tables) -> dict[str, Panel]:
    return families.panels(tables, "step", "Time step (ms)", _MEASURES)
