"""Classifiers whose loop is trained too (exp022, TR-05)."""

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.ping.figures import families

TABLES = ("exp022/trainable_loop", "exp022/trainable_loop_learning", "exp022/trainable_loop_raster")
LAYOUT = "aaabbb;ccddee"
ROW_INCHES = families.ROW_INCHES

_MEASURES: dict[str, dict[str, str]] = {
    "accuracy": {},
    "e_rate_hz": {},
    "contrast": {
        "contrast_frozen": "frozen",
        "contrast_from_1": "from 1",
        "contrast_from_tenth": "from 0.1",
        "contrast_from_0": "from 0",
    },
}


def panels(tables: Tables) -> dict[str, Panel]:
    return families.panels(tables, "trainable_loop", "Loop", _MEASURES)
