"""Zhang et al.'s Fig. 6: the pulvinar gates the links between PPC and PFC."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, sketch
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, INK
from gatedloops.studies.pulvinar.figures import pulvinar

TABLES = ("pulvinar/decoding", "pulvinar/planes", "pulvinar/cosines", "pulvinar/sweep")
LAYOUT = "aaaaabbbbbbbcccc;ddddeeee;ffgghhhh;iiiijjjj;kkllllll"
ROW_INCHES = (1.55, 1.6, 1.7, 1.55, 1.55)

_ACROSS = [("retro", "pro"), ("pro", "retro")]
_PLANE = ["period", "plane", "pc1", "pc2", "pc3", "cosine"]
_PAIR = [("-", INK), ("--", "white")]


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
    published = tables["claims"].set_index("claim").published
    retro = cosines[cosines.pair == "retro"]
    around = {False: published.fig6e_before, True: published.fig6e_after}
    retro = retro.assign(published=(retro.time_ms > 0).map(around))
    turning = planes.loc[planes.pair == "retro", _PLANE]
    turning["published"] = ("fig6e_" + turning.period).map(published)
    attention["published"] = published.fig6g_parallel
    sweep["published"] = ("fig6h_" + sweep.trial + "_" + sweep.delay.astype(str)).map(published)
    return {
        "a": Panel("", _circuit, pd.DataFrame({"area": ["ppc", "pfc"]})),
        "b": Panel("", _trials, pd.DataFrame(periods)),
        "c": decoded("", [("retro", "retro")], pulvinar="usual"),
        "d": decoded("", _ACROSS, pulvinar="usual"),
        "e": Panel("", _around_cue, turning, (1, 2)),
        "f": Panel("Retro", pulvinar.cosines, retro),
        "g": Panel(
            "", partial(_planes, title="Pro", names=["Attended", "Other"]), attention, (1, 1)
        ),
        "h": Panel(
            "PPC and PFC",
            _alignment,
            sweep.loc[sweep.gain == 1, ["period", "seed", "first", "second", "published"]],
        ),
        "i": decoded("Activated: ", _ACROSS, pulvinar="activated"),
        "j": decoded("Suppressed: ", _ACROSS, pulvinar="suppressed"),
        "k": Panel("", _accuracy, accuracy),
        "l": Panel("", _weakened, sweep[["period", "gain", "seed", "first", "second"]], (1, 4)),
    }


def _circuit(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    ppc, pfc = (
        sketch.box(ax, x, 0.58, arms.name_of(area), COLOURS[area])
        for x, area in zip((0.17, 0.69), data.area, strict=True)
    )
    thalamus, stimuli = sketch.box(ax, 0.43, 0.08, "Pulvinar"), sketch.box(ax, 0.43, 0.92, "Input")
    for area, side, sign in ((ppc, "left", -1), (pfc, "right", 1)):
        sketch.link(ax, stimuli.at(side), area.at("top", -7 * sign))
        sketch.link(ax, area.at("bottom"), thalamus.at(side))
        sketch.loop(ax, area, "top", 4 * sign)
    sketch.link(ax, ppc.at("right", 3), pfc.at("left", 3))
    sketch.link(ax, pfc.at("left", -3), ppc.at("right", -3))
    sketch.link(ax, pfc.at("right"), pfc.at("right", out=18))
    sketch.label(ax, pfc.at("right", -9, 16), "Report")
    sketch.arrow(ax, (0.43, 0.15), (0.43, 0.55), "× h", (0.07, 0.03), COLOURS["multiplicative"])


def _trials(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    for height, (kind, periods) in zip((0.68, 0.15), data.items(), strict=True):
        ax.text(0.02, height + 0.17, f"{str(kind).title()}-cue trial")
        widths = periods.str.len() + 5.5
        sketch.chain(ax, (widths.cumsum() - widths / 2) / widths.sum(), height, periods)


def _planes(axes: Sequence[Axes], data: pd.DataFrame, title: str, names: list[str]) -> None:
    """Four bins of colour for each plane, in an oblique view of the three components."""
    (ax,) = axes
    for (_, rows), name, (line, face) in zip(data.groupby("plane"), names, _PAIR, strict=False):
        x, y = rows.pc1 + 0.4 * rows.pc3, rows.pc2 + 0.4 * rows.pc3
        look = {"color": INK, "markerfacecolor": face, "markersize": 3, "lw": 0.8, "mew": 0.7}
        ax.plot([*x, x.iloc[0]], [*y, y.iloc[0]], f"o{line}", label=name, **look)  # type: ignore[arg-type]
    ours, theirs = data[["cosine", "published"]].iloc[0]
    ax.margins(0.08)
    ax.legend(loc="upper center", ncols=2, handlelength=1.2, columnspacing=0.6, borderaxespad=0)
    ax.set(
        title=f"{title}: cos Θ = {ours:.2f}\n(published: {theirs:g})",
        xticks=[],
        yticks=[],
        xlabel="PC 1",
        ylabel="PC 2",
    )


def _around_cue(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (period, rows) in zip(axes, data.groupby("period", sort=False), strict=True):
        _planes([ax], rows, period.title(), ["Upper", "Lower"])


def _alignment(ax: Axes, data: pd.DataFrame) -> None:
    pulvinar.angles(ax, data.assign(period=data.period.str.replace(", ", "\n")), "period")


def _accuracy(ax: Axes, data: pd.DataFrame) -> None:
    """The column `coupling` has the kind of trial."""
    for (trial, rows), line in zip(data.groupby("coupling", sort=False), ("-", "--"), strict=True):
        gated = rows.assign(coupling="multiplicative")
        pulvinar.by_gain(ax, gated, "accuracy", "Accuracy (%)", ls=line, label=trial)
    ax.legend(loc="lower center")


def _weakened(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (period, rows) in zip(axes, data.groupby("period", sort=False), strict=True):
        long = rows.melt(["gain", "seed"], ["first", "second"], "coupling", "angle")
        pulvinar.by_gain(ax, long, "angle", "Principal angle (°)" if ax is axes[0] else "")
        ax.set(title=period, ylim=(0, 93), yticks=[0, 45, 90])
