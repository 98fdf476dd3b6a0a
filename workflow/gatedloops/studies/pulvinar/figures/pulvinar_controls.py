"""Our controls for the three-area circuit."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.pulvinar.figures import pulvinar

TABLES = ("pulvinar/decoding", "pulvinar/sweep", "pulvinar/cosines", "pulvinar/runs")
LAYOUT = "aaabbb;ccccdd"
ROW_INCHES = (1.8, 1.8)


def panels(tables: Tables) -> dict[str, Panel]:
    decoding, sweep, cosines, runs = (tables[name] for name in TABLES)
    accuracy = (
        sweep[sweep.delay == 1]
        .groupby(["coupling", "gain", "seed"], as_index=False)
        .accuracy.mean()
    )
    gated = runs[(runs.coupling == "multiplicative") & (runs.activation == runs.activation.iloc[0])]
    return {
        "a": pulvinar.decoding(decoding, "τ swapped: ", [("retro", "retro")], variant="swapped"),
        "b": Panel("Scaling the pulvinar, or the links", pulvinar.accuracy_by_gain, accuracy),
        "c": Panel("", _cosines, cosines[cosines.pair == "retro"].drop(columns="fit"), (1, 2)),
        "d": Panel(
            "Multiplicative",
            _learned,
            gated[["variant", "coupling", "seed", "accuracy", "converged"]],
        ),
    }


def _cosines(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (measure, title) in zip(
        axes, {"cosine": "As published", "centred": "Each plane centred"}.items(), strict=True
    ):
        arms.curves(ax, data, "time_ms", measure)
        ax.set(title=title, xlabel="From cue (ms)", ylabel="cos Θ", ylim=(0, 1.03))


def _learned(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "variant", "accuracy")
    ax.set(ylabel="Final accuracy (%)", ylim=(-3, 103))
