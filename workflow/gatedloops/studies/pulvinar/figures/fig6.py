"""Zhang et al.'s Fig. 6: the pulvinar gates the links between PPC and PFC."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, sketch
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, MINOR
from gatedloops.studies.pulvinar.figures import pulvinar

TABLES = ("pulvinar/decoding", "pulvinar/planes", "pulvinar/cosines", "pulvinar/sweep")
LAYOUT = "aabbbbcc;ddddeeee;ffgghhhh;iiiijjjj;kkllllll"
ROW_INCHES = (1.5, 1.65, 1.65, 1.65, 1.55)

_ACROSS = [("retro", "pro"), ("pro", "retro")]
_PLANE = ["period", "plane", "pc1", "pc2", "pc3", "cosine"]


def panels(tables: Tables) -> dict[str, Panel]:
    decoding, planes, cosines, sweep = (
        tables[name].query("coupling == 'multiplicative'") for name in TABLES
    )
    planes, cosines = (table[table.seed == table.seed.min()] for table in (planes, cosines))
    sweep = sweep.assign(period=sweep.trial.str.title() + ", delay " + sweep.delay.astype(str))
    decoded = partial(pulvinar.decoding, decoding, variant="primary")
    periods = {
        "retro": ["Squares", "Delay", "Cue", "Delay", "Report"],
        "pro": ["Cue", "Delay", "Squares", "Delay", "Report"],
    }
    accuracy = sweep[sweep.delay == 1].assign(coupling=lambda t: t.trial)[
        ["coupling", "gain", "seed", "accuracy"]
    ]
    attention = planes.query("pair == 'attention' and period == 'after'")[_PLANE]
    return {
        "a": Panel("", _circuit, pd.DataFrame({"area": ["ppc", "pfc"]})),
        "b": Panel("", _trials, pd.DataFrame(periods)),
        "c": decoded("", [("retro", "retro")], pulvinar="usual"),
        "d": decoded("", _ACROSS, pulvinar="usual"),
        "e": Panel("", _around_cue, planes.loc[planes.pair == "retro", _PLANE], (1, 2)),
        "f": Panel("Retro", pulvinar.cosines, cosines[cosines.pair == "retro"]),
        "g": Panel(
            "", partial(_planes, title="Pro", names=["Attended", "Other"]), attention, (1, 1)
        ),
        "h": Panel(
            "PPC and PFC",
            _alignment,
            sweep.loc[sweep.gain == 1, ["period", "seed", "first", "second"]],
        ),
        "i": decoded("Activated: ", _ACROSS, pulvinar="activated"),
        "j": decoded("Suppressed: ", _ACROSS, pulvinar="suppressed"),
        "k": Panel("", pulvinar.accuracy_by_gain, accuracy),
        "l": Panel("", _weakened, sweep[["period", "gain", "seed", "first", "second"]], (1, 4)),
    }


def _circuit(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    sketch.box(ax, 0.5, 0.15, "Pulvinar")
    for x, area in zip((0.14, 0.86), data.area, strict=True):
        sketch.box(ax, x, 0.8, arms.name_of(area), COLOURS[area])
        sketch.arrow(ax, (x, 0.66), (0.25 + x / 2, 0.28))
    sketch.arrow(ax, (0.31, 0.8), (0.69, 0.8), head="<|-|>")
    sketch.arrow(ax, (0.5, 0.28), (0.5, 0.76), "×", (0.07, 0.1), COLOURS["multiplicative"])


def _trials(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    for height, (kind, periods) in zip((0.68, 0.15), data.items(), strict=True):
        ax.text(0.02, height + 0.2, f"{str(kind).title()}-cue trial")
        for place, period in enumerate(periods):
            sketch.box(
                ax,
                0.1 + 0.2 * place,
                height,
                period,
                COLOURS["neutral"] if period == "Delay" else "k",
            )


def _planes(axes: Sequence[Axes], data: pd.DataFrame, title: str, names: list[str]) -> None:
    """Four bins of colour for each plane, in an oblique view of the three components."""
    (ax,) = axes
    for (_, rows), name, colour in zip(data.groupby("plane"), names, MINOR[1:], strict=False):
        x, y = rows.pc1 + 0.4 * rows.pc3, rows.pc2 + 0.4 * rows.pc3
        ax.fill(x, y, color=colour, alpha=0.3, label=name)
        ax.plot(x, y, "o", color=colour, markersize=2.5)
    ax.margins(y=0.3)
    ax.legend(loc="upper center", ncols=2, handlelength=0.8, columnspacing=0.6, borderaxespad=0)
    ax.set(
        title=f"{title}: cos Θ = {data.cosine.iloc[0]:.2f}",
        xticks=[],
        yticks=[],
        xlabel="PC1",
        ylabel="PC2",
    )


def _around_cue(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (period, rows) in zip(axes, data.groupby("period", sort=False), strict=True):
        _planes([ax], rows, period.title(), ["Upper", "Lower"])


def _alignment(ax: Axes, data: pd.DataFrame) -> None:
    pulvinar.angles(ax, data.assign(period=data.period.str.replace(", ", "\n")), "period")


def _weakened(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (period, rows) in zip(axes, data.groupby("period", sort=False), strict=True):
        long = rows.melt(["gain", "seed"], ["first", "second"], "coupling", "angle")
        pulvinar.by_gain(ax, long, "angle", "Principal angle (°)" if ax is axes[0] else "")
        ax.set(title=period, ylim=(0, 93), yticks=[0, 45, 90])
