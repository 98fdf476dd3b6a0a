"""PING classifiers by the initial size of their input weights (exp022, TR-07)."""

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.ping.figures import families

TABLES = ("exp022/input_scale", "exp022/input_scale_learning", "exp022/input_scale_raster")
LAYOUT = "ab;cd"
ROW_INCHES = families.ROW_INCHES

_MEASURES: dict[str, dict[str, str]] = {"accuracy": {}, "e_rate_hz": {}}


def panels(tables: Tables) -> dict[str, Panel]:
    return families.panels(tables, "input_scale", "Initial input conductance (µS)", _MEASURES)
