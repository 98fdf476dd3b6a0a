"""PING classifiers trained at variable input rates (exp022, TR-06)."""

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.ping.figures import families

TABLES = ("exp022/variable_rate", "exp022/variable_rate_learning", "exp022/variable_rate_raster")
LAYOUT = "ab;cd"
ROW_INCHES = families.ROW_INCHES

_MEASURES: dict[str, dict[str, str]] = {"accuracy": {}, "e_rate_hz": {}}


def panels(tables: Tables) -> dict[str, Panel]:
    return families.panels(tables, "variable_rate", "Input rate", _MEASURES)
