"""Zhang et al.'s Fig. 4: spiking networks with and without self-coupling."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks, sketch
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, INK
from gatedloops.statistics.effects import compare_arms
from gatedloops.studies.spiking.figures import spiking
from gatedloops.tasks.lines import SIDE, draw_lines

TABLES = ("spiking/line",)
OPTIONAL_TABLES = ("spiking/mnist",)
LAYOUT = "aaabbbbeee;cccccc;dddddd;fffggg"
ROW_INCHES = (2.0, 1.6, 1.6, 1.6)

_LOGGED = "λ 0.5, η 0.5"
"""The coupling whose logs on the line task the claims use."""


def panels(tables: Tables) -> dict[str, Panel]:
    line = tables["spiking/line"]
    batches = sorted(line.batch_size[line.rule == "bptt"].unique())
    batch = batches[len(batches) // 2]
    published = tables["claims"].set_index("claim").published
    speed_ups = _epochs_saved(line).assign(published=published.fig4b_speed_stdp_30)

    def lines(rule: str, batch_size: int, title: str) -> Panel:
        rows = line.loc[(line.rule == rule) & (line.batch_size == batch_size), spiking.COLUMNS]
        logs = f"logs_line_{rule}{batch_size if rule == 'bptt' else ''}_" + rows["size"].astype(str)
        arm = rows.coupling.map({"uncoupled": "_uncoupled", _LOGGED: "_coupled"})
        rows["published"] = (logs + arm).map(published)
        return Panel("", partial(_lines, title=title), rows, (1, 2))

    def digits(rule: str) -> Panel:
        rows = tables["spiking/mnist"].query("rule == @rule")
        logged = rows.coupled.map(lambda c: published[f"logs_mnist_{rule}_{'un' * (not c)}coupled"])
        data = rows[spiking.COLUMNS].assign(published=logged.where(rows["size"] == 200))
        return Panel(
            "", partial(spiking.both_measures, title=f"MNIST, {rule.upper()}"), data, (1, 2)
        )

    layers = pd.DataFrame({"layer": ["784 inputs", "Excitatory", "Inhibitory"]})
    return {
        "a": Panel("", _line_task, _examples()),
        "b": Panel("Line task", _speed_ups, speed_ups),
        "c": lines("stdp", 1, "Line task, STDP"),
        "d": lines("bptt", batch, f"Line task, BPTT at batch {batch}"),
        "e": Panel("", _digit_network, layers),
    } | ({"f": digits("stdp"), "g": digits("bptt")} if "spiking/mnist" in tables else {})


def _examples() -> pd.DataFrame:
    images, labels = draw_lines(2, np.random.default_rng(0))
    return pd.DataFrame({"label": labels.repeat(SIDE**2), "intensity": images.ravel()})


def _line_task(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    for label, rows in data.groupby("label"):
        inset = ax.inset_axes((0.08 + 0.48 * label, 0, 0.36, 0.36), xticks=[], yticks=[])
        inset.imshow(rows.intensity.to_numpy().reshape(SIDE, SIDE), cmap="gray")
    cells = sketch.box(ax, 0.5, 0.6, "LIF cells")
    _recurrence(ax, cells)
    sketch.link(ax, cells.at("bottom", out=16), cells.at("bottom"))
    sketch.link(ax, cells.at("top"), cells.at("top", out=18))
    sketch.label(ax, cells.at("top", out=25), "Upper or lower half?")


def _recurrence(ax: Axes, cells: sketch.Box) -> None:
    sketch.loop(ax, cells, "right")
    sketch.label(ax, cells.at("right", 5, 14), "W, or", "left")
    sketch.label(ax, cells.at("right", -5, 14), "W ⊙ M", "left", COLOURS["coupled"])


def _digit_network(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    colours = INK, COLOURS["E"], COLOURS["I"]
    layers = zip((0.08, 0.5, 0.92), data.layer, colours, strict=True)
    pixels, e, i = (sketch.box(ax, 0.4, height, name, colour) for height, name, colour in layers)
    sketch.link(ax, pixels.at("top"), e.at("bottom"))
    sketch.link(ax, e.at("top", -8), i.at("bottom", -8), COLOURS["E"])
    sketch.link(ax, i.at("bottom", 8), e.at("top", 8, 2), COLOURS["I"], sketch.INHIBITS)
    sketch.label(ax, i.at("right", out=4), "STDP only", "left")
    _recurrence(ax, e)


def _epochs_saved(line: pd.DataFrame) -> pd.DataFrame:
    """By the first coupling, measured as the claims measure it."""
    arms_shown = ["uncoupled", line.coupling[line.coupled].iloc[0]]
    by = ["rule", "batch_size", "size"]
    found = []
    for key, runs in line.groupby(by):
        a, b = (runs[runs.coupling == arm].sort_values("seed") for arm in arms_shown)
        samples = a.relative_epochs, b.relative_epochs, a.converged, b.converged
        saved = compare_arms(*samples, method="signed_rank", effect="difference")
        found.append((*key, saved.value, saved.low, saved.high, saved.n))
    return pd.DataFrame(found, columns=[*by, "speed_up", "low", "high", "n"])


def _speed_ups(ax: Axes, data: pd.DataFrame) -> None:
    ends = np.array([*data.speed_up, *data.low, *data.high, *data.published, 0])
    low, high = ends[np.isfinite(ends)].min(), ends[np.isfinite(ends)].max()
    ax.set_ylim(low - 0.05 * (high - low), high + 0.1 * (high - low))
    sizes, series = sorted(data["size"].unique()), data.groupby(["rule", "batch_size"])
    colour = COLOURS["coupled"]
    for index, ((rule, batch), rows) in enumerate(series):
        places = [arms.place(sizes.index(size), index, len(series)) for size in rows["size"]]
        label, face = ("STDP", "w") if rule == "stdp" else (f"BPTT, {batch}", colour)
        look = {"color": colour, "markerfacecolor": face, "markersize": 3.5, "mew": 0.7}
        ax.plot(places, rows.speed_up, "osvPh"[index % 5], label=label, zorder=3, **look)  # type: ignore[arg-type]
        for place, row in zip(places, rows.itertuples(), strict=True):
            marks.interval(ax, place, (row.low, row.high), colour, "y")
    ax.axhline(data.published.iloc[0], zorder=0, **marks.PUBLISHED_LINE)
    ax.axhline(0, color=INK, linewidth=0.5, zorder=0)
    ax.set_xticks(range(len(sizes)), list(map(str, sizes)))
    ax.set(xlabel="Cells", ylabel="Speed-up (%)", xlim=(-0.55, len(sizes) - 0.45))
    ax.legend(ncols=2, loc="upper center", handlelength=1, frameon=True)


def _lines(axes: Sequence[Axes], data: pd.DataFrame, title: str) -> None:
    spiking.both_measures(axes, data, title)
    spiking.key(axes[1], data)
