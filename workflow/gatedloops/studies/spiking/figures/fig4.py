"""Zhang et al.'s Fig. 4: spiking networks with and without self-coupling."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks, sketch
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, MINOR
from gatedloops.statistics.effects import compare_arms
from gatedloops.studies.spiking.figures import spiking
from gatedloops.tasks.lines import SIDE, draw_lines

TABLES = ("spiking/line",)
OPTIONAL_TABLES = ("spiking/mnist",)
LAYOUT = "aabbee;cccccc;dddddd;fffggg"
ROW_INCHES = (1.9, 1.6, 1.6, 1.6)


def panels(tables: Tables) -> dict[str, Panel]:
    line = tables["spiking/line"]
    batches = sorted(line.batch_size[line.rule == "bptt"].unique())
    batch = batches[len(batches) // 2]
    published = tables["claims"].set_index("claim").published
    speed_ups = _epochs_saved(line).assign(published=published.fig4b_speed_stdp_30)

    def lines(rule: str, batch_size: int, title: str) -> Panel:
        rows = line.loc[(line.rule == rule) & (line.batch_size == batch_size), spiking.COLUMNS]
        return Panel("", partial(_lines, title=title), rows, (1, 2))

    def digits(rule: str) -> Panel:
        rows = tables["spiking/mnist"].query("rule == @rule")
        logged = rows.coupled.map(lambda c: published[f"logs_mnist_{rule}_{'un' * (not c)}coupled"])
        data = rows[spiking.COLUMNS].assign(published=logged.where(rows["size"] == 200))
        return Panel("", partial(_digits, title=f"MNIST, {rule.upper()}"), data, (1, 2))

    layers = pd.DataFrame({"layer": ["784 inputs", "Excitatory, W or W ⊙ M", "Inhibitory"]})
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
    sketch.arrow(ax, (0.5, 0.36), (0.5, 0.52))
    sketch.box(ax, 0.5, 0.62, "LIF cells, W or W ⊙ M")
    sketch.arrow(ax, (0.5, 0.72), (0.5, 0.88))
    ax.text(0.5, 0.93, "Upper or lower half?", ha="center")


def _digit_network(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    for height, name, colour in zip(
        (0.08, 0.5, 0.92), data.layer, ("k", "k", COLOURS["I"]), strict=True
    ):
        sketch.box(ax, 0.5, height, name, colour)
    sketch.arrow(ax, (0.5, 0.18), (0.5, 0.4))
    sketch.arrow(ax, (0.42, 0.6), (0.42, 0.82))
    sketch.arrow(ax, (0.58, 0.82), (0.58, 0.6), "STDP only", (0.22, 0), COLOURS["I"])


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
    ax.set_ylim(low - 0.05 * (high - low), high + 0.5 * (high - low))
    for index, ((rule, batch), rows) in enumerate(data.groupby(["rule", "batch_size"])):
        sizes, colour = rows["size"] + 2 * (index - 1.5), MINOR[index % len(MINOR)]
        label = "STDP" if rule == "stdp" else f"BPTT, {batch}"
        ax.plot(sizes, rows.speed_up, color=colour, label=label)
        for size, row in zip(sizes, rows.itertuples(), strict=True):
            marks.interval(ax, size, (row.low, row.high), colour, "y")
    ax.axhline(data.published.iloc[0], color=COLOURS["published"], linestyle="--", linewidth=0.8)
    ax.axhline(0, color="k", linewidth=0.5)
    ax.set(xlabel="Cells", ylabel="Speed-up (%)", xticks=data["size"].unique())
    # An interval with no upper end runs behind the key.
    backing = {"frameon": True, "framealpha": 1, "edgecolor": "w", "borderaxespad": 0.8}
    ax.legend(ncols=2, loc="upper center", columnspacing=0.6, handlelength=1, **backing)


def _lines(axes: Sequence[Axes], data: pd.DataFrame, title: str) -> None:
    spiking.both_measures(axes, data, title)
    arms.key_beside(axes[1], list(data.coupling.unique()))


def _digits(axes: Sequence[Axes], data: pd.DataFrame, title: str) -> None:
    spiking.both_measures(axes, data, title)
    sizes, couplings = list(data["size"].unique()), list(data.coupling.unique())
    for row in data.dropna(subset="published").drop_duplicates("coupling").itertuples():
        x = arms.place(sizes.index(row.size), couplings.index(row.coupling), len(couplings))
        axes[1].plot(
            x, row.published, "D", color=COLOURS["published"], fillstyle="none", markersize=4
        )
