"""PING classifiers by the decay time of inhibition (exp022, TR-03)."""

from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.ping.figures import families

TABLES = ("exp022/gaba", "exp022/gaba_learning", "exp022/gaba_raster")
LAYOUT = "aaabbb;ccddee"
ROW_INCHES = families.ROW_INCHES

_MEASURES: dict[str, dict[str, str]] = {
    "accuracy": {"fast_gaba_accuracy": "4.5 ms", "slow_gaba_accuracy": "27 ms"},
    "e_rate_hz": {"fast_gaba_e_rate": "4.5 ms", "slow_gaba_e_rate": "27 ms"},
    "peak_hz": {"fast_gaba_peak": "4.5 ms", "slow_gaba_peak": "27 ms", "default_gaba_peak": "6 ms"},
}


def panels(tables: Tables) -> dict[str, Panel]:
    return families.panels(tables, "gaba", "Decay of inhibition (ms)", _MEASURES)
