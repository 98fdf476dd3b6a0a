"""Classifiers trained under a ceiling on the E rate (exp022, TR-02)."""

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.ping.figures import families

TABLES = ("exp022/ceiling", "exp022/ceiling_learning", "exp022/ceiling_raster")
LAYOUT = "ab;cd"
ROW_INCHES = families.ROW_INCHES

_MEASURES: dict[str, dict[str, str]] = {
    "accuracy": {
        "ceiling_1_coba_accuracy": "1 Hz",
        "ceiling_1_ping_accuracy": "1 Hz",
        "ceiling_10_coba_accuracy": "10 Hz",
        "ceiling_10_ping_accuracy": "10 Hz",
    },
    "e_rate_hz": {
        "ceiling_1_coba_e_rate": "1 Hz",
        "ceiling_1_ping_e_rate": "1 Hz",
        "ceiling_10_coba_e_rate": "10 Hz",
        "ceiling_10_ping_e_rate": "10 Hz",
    },
}


def panels(tables: Tables) -> dict[str, Panel]:
    return families.panels(tables, "ceiling", "Ceiling (Hz)", _MEASURES)
