"""Zhang et al.'s ED 3: gradients and training losses of the self-gated RNN."""

from gatedloops.plotting.benchmarks import curve_panels
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("sequences/learning",)
OPTIONAL_TABLES = ("sequences/imdb_updates",)
LAYOUT = "abc"
ROW_INCHES = (2.2,)


def panels(tables: Tables) -> dict[str, Panel]:
    losses = {"b": ("trec", "training_loss"), "c": ("cifar10", "training_loss")}
    return curve_panels(tables, {**losses, "a": ("imdb", "gradient")})
