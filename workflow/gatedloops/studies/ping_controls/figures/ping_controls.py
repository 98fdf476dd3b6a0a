"""The loop beside other ways of lowering the E rate, with and without retraining."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks, rasters
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = (
    "ping_controls/runs",
    "ping_controls/answers",
    "ping_controls/from_start",
    "ping_controls/rasters",
)
LAYOUT = "ab;ac;de;fg"
ROW_INCHES = (1.6, 1.4, 2.3, 2.2)

_NAMES = {
    "loop": "Loop",
    "input_scale": "Scaled input",
    "tonic": "Tonic inhibition",
    "shuffled": "Shuffled replay",
    "rhythmic": "Rhythmic replay",
}
_RETRAINING = {
    "none": "Frozen",
    "readout": "Readout\nrefitted",
    "full": "Fine-tuned",
    "from_start": "PING from\nthe start",
}
_KEYS, _S = ["suppression", "seed", "loop_strength"], "Loop strength s"


def panels(tables: Tables) -> dict[str, Panel]:
    runs, answers, from_start, spikes = (tables[name] for name in TABLES)
    frozen, refitted = (runs[runs.retraining == how] for how in ("none", "readout"))
    by_rate = [*_KEYS, "e_rate_hz", "accuracy"]
    full = pd.concat([runs[runs.loop_strength == runs.loop_strength.max()], from_start])
    keys = ["suppression", "retraining", "loop_strength"]
    full = full.merge(answers.loc[answers.versus == "nothing", [*keys, "low", "high"]])
    shown = spikes.assign(suppression=spikes.suppression.map(_NAMES).str.replace(" ", "\n"))
    return {
        "a": Panel(
            f"At the E rate of s = {runs.loop_strength.max():g}",
            partial(rasters.stacked_rasters, by="suppression", label=""),
            shown[["suppression", *rasters.COLUMNS, "e_rate_hz", "i_rate_hz"]],
        ),
        "b": Panel("Rhythm", _rhythmicity, frozen[[*_KEYS, "rhythmicity"]]),
        "c": Panel(
            "", _frequency, frozen.loc[frozen.suppression == "loop", [*_KEYS, "frequency_hz"]]
        ),
        "d": Panel("Frozen", _by_rate, frozen[by_rate]),
        "e": Panel("Readout refitted", _by_rate, refitted[by_rate]),
        "f": Panel("At full strength", _recovery, full[[*keys, "seed", "accuracy", "low", "high"]]),
        "g": Panel("Cost", _cost, full[[*keys, "seed", "spikes_per_decision", "accuracy"]]),
    }


def _rhythmicity(ax: Axes, data: pd.DataFrame) -> None:
    for kind, rows in data.groupby("suppression", sort=False):
        marks.over_seeds(ax, rows, "loop_strength", "rhythmicity", COLOURS[kind])
    ax.set(xlabel="", ylabel="Rhythmicity", ylim=(-0.05, 1.05))


def _frequency(ax: Axes, data: pd.DataFrame) -> None:
    marks.over_seeds(ax, data, "loop_strength", "frequency_hz", COLOURS["loop"])
    end = data.loop_strength.max()
    ax.set(xlabel=_S, ylabel="Frequency (Hz)", xlim=(-0.05 * end, 1.05 * end))
    ax.set_ylim(0, 1.1 * ax.get_ylim()[1])


def _by_rate(ax: Axes, data: pd.DataFrame) -> None:
    """Every line starts from the network without suppression."""
    for kind in data.suppression.unique():
        rows, colour = data[(data.suppression == kind) | (data.loop_strength == 0)], COLOURS[kind]
        means = rows.groupby("loop_strength")[["e_rate_hz", "accuracy"]].mean()
        ax.plot(means.e_rate_hz, means.accuracy, color=colour, label=_NAMES[kind])
        ax.plot(rows.e_rate_hz, rows.accuracy, "o", color=colour, markersize=2, markeredgewidth=0)
    arms.log_axis(ax, "x")
    ax.set(xlabel="E rate (Hz)", ylabel="Test accuracy (%)", ylim=(0, 100))
    ax.legend(loc="lower right")


def _recovery(ax: Axes, data: pd.DataFrame) -> None:
    groups = [how for how in _RETRAINING if how in set(data.retraining)]
    for (how, kind), rows in data.groupby(["retraining", "suppression"]):
        kinds = list(data.suppression[data.retraining == how].unique())
        x = groups.index(how) + 0.16 * (kinds.index(kind) - (len(kinds) - 1) / 2)
        ax.vlines(x, rows.low.iloc[0], rows.high.iloc[0], COLOURS[kind], linewidth=5, alpha=0.3)
        seeds = x + 0.08 * marks.scatter(len(rows))
        ax.plot(seeds, rows.accuracy, "o", color=COLOURS[kind], markersize=2)
    ax.set(xticks=range(len(groups)), xticklabels=[_RETRAINING[how] for how in groups])
    ax.set(xlim=(-0.5, len(groups) - 0.5), ylabel="Test accuracy (%)", ylim=(0, 100))


def _cost(ax: Axes, data: pd.DataFrame) -> None:
    for how, marker in zip(_RETRAINING, "os^*", strict=True):
        rows = data[data.retraining == how]
        colours = [COLOURS[kind] for kind in rows.suppression]
        ax.scatter(
            rows.spikes_per_decision, rows.accuracy, 14, colours, marker=marker, linewidths=0
        )
        name = _RETRAINING[how].replace("\n", " ")
        ax.plot([], [], marker, color=COLOURS["neutral"], markersize=3.5, label=name)
    ax.set(xlabel="Spikes a decision", ylabel="Test accuracy (%)", xlim=(0, None), ylim=(0, 100))
    ax.legend(loc="lower center", ncols=2, handletextpad=0.1, columnspacing=0.5, frameon=True)
