"""Classifiers trained on all of MNIST (exp022, TR-01)."""

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.ping.figures import families

TABLES = ("exp022/full_data", "exp022/full_data_learning", "exp022/full_data_raster")
LAYOUT = "ab;cd"
ROW_INCHES = families.ROW_INCHES

_MEASURES: dict[str, dict[str, str]] = {
    "validation_accuracy": {"full_coba_accuracy": "all images", "full_ping_accuracy": "all images"},
    "e_rate_hz": {},
}


def panels(tables: Tables) -> dict[str, Panel]:
    return families.panels(tables, "full_data", "Training set", _MEASURES)
