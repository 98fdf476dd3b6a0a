"""Our controls for the three-area circuit."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.pulvinar.figures import pulvinar

TABLES = ("pulvinar/decoding", "pulvinar/sweep", "pulvinar/cosines", "pulvinar/runs")
LAYOUT = "aabbcc;dddddd"
ROW_INCHES = (2.0, 1.8)

_READINGS = {
    "cosine": "Tuned units, unsigned",
    "signed": "All units, signed",
    "centred": "Signed, each plane centred",
}


def panels(tables: Tables) -> dict[str, Panel]:
    decoding, sweep, cosines, runs = (tables[name] for name in TABLES)
    accuracy = (
        sweep[sweep.delay == 1]
        .groupby(["coupling", "gain", "seed"], as_index=False)
        .accuracy.mean()
    )
    primary = runs[runs.variant == "primary"]
    return {
        "a": pulvinar.decoding(decoding, "τ swapped: ", [("retro", "retro")], variant="swapped"),
        "b": Panel("Pulvinar or links scaled", _scaled, accuracy),
        "d": Panel("", _cosines, cosines[cosines.pair == "retro"].drop(columns="fit"), (1, 3)),
        "c": Panel(
            "",
            _learned,
            primary[["activation", "coupling", "seed", "accuracy", "converged"]],
        ),
    }


def _scaled(ax: Axes, data: pd.DataFrame) -> None:
    pulvinar.by_gain(ax, data, "accuracy", "Accuracy (%)")
    arms.key(ax, list(data.coupling.unique()), "lower center")


def _cosines(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (measure, title) in zip(axes, _READINGS.items(), strict=True):
        arms.curves(ax, data, "time_ms", measure)
        low = 0 if measure == "cosine" else -1.03
        ax.set(title=title, xlabel="From cue (ms)", ylabel="cos Θ", ylim=(low, 1.03))


def _learned(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "activation", "accuracy")
    ax.set(ylabel="Final accuracy (%)", ylim=(-3, 103))
    arms.key(ax, list(data.coupling.unique()), "lower center")
