"""Whether a network without the gate learns as quickly once its gain is right."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, SHADE
from gatedloops.studies.gain.stages import ALL_TASKS, PUBLISHED_RATE, SMALLEST_RATIO, TUNED

TABLES = (
    "gain/runs",
    "gain/search",
    "gain/answers",
    "gain/probes",
    "gain/predictors",
    "gain/reward",
)
OPTIONAL_TABLES = ("gain/mnist",)
LAYOUT = "aaa;bbb;cde;fgh"
ROW_INCHES = (1.7, 1.6, 2.1, 1.9)

_GAIN, _RATIO = "Initial gain", ["coupling", "effect", "low", "high"]
_PREDICTORS = {
    "effective_gain": ("Gain", "o"),
    "activity": ("Activity", "s"),
    "gradient": ("Gradient", "^"),
}


def panels(tables: Tables) -> dict[str, Panel]:
    runs, search, answers, probes, predictors, reward = (tables[name] for name in TABLES)
    usual = runs.loc[runs.stage == PUBLISHED_RATE, ["task", "gain", *arms.CONVERGENCE]]
    start = probes.loc[probes.after == 0, ["task", "effective_gain", *arms.CONVERGENCE]]
    pooled = answers.loc[answers.task == ALL_TASKS, ["stage", *_RATIO]]
    tuned = answers.loc[(answers.stage == TUNED) & (answers.task != ALL_TASKS), ["task", *_RATIO]]
    found = {
        "a": Panel("", _by_gain, usual, (1, usual.task.nunique())),
        "b": Panel("", _searches, search, (1, search.coupling.nunique())),
        "c": Panel("All tasks", partial(_ratios, by="stage"), pooled),
        "d": Panel("Tuned", partial(_ratios, by="task"), tuned),
        "e": Panel("What predicts the time", _explained, predictors),
        "f": Panel("Every arm and gain", _by_effective_gain, start),
        "g": Panel("From reward", _reward, reward[["gain", *arms.CONVERGENCE]]),
    }
    if "gain/mnist" in tables:
        found["h"] = Panel("Spiking, on MNIST", _mnist, tables["gain/mnist"])
    return found


def _by_gain(axes: Any, data: pd.DataFrame) -> None:
    for ax, (task, rows) in zip(axes, data.groupby("task", sort=False), strict=True):
        arms.violins(ax, rows, "gain", "updates", log=True)
        ax.set(title=arms.name_of(task), xlabel=_GAIN)
    axes[0].set_ylabel("Updates to criterion")


def _searches(axes: Any, data: pd.DataFrame) -> None:
    limits = {"vmin": data.updates.min(), "vmax": data.updates.max()}
    for ax, (coupling, rows) in zip(axes, data.groupby("coupling", sort=False), strict=True):
        grid = rows.pivot(index="learning_rate", columns="gain", values="updates")
        image = ax.pcolormesh(grid, cmap=marks.RAMP_MAP, norm="log", **limits)
        (best,) = rows[rows.best].itertuples()
        place = grid.columns.get_loc(best.gain) + 0.5, grid.index.get_loc(best.learning_rate) + 0.5
        ax.plot(*place, "*", color=arms.colour_of(coupling), markersize=9, mec="w", mew=0.4)
        for axis, values in ((ax.xaxis, grid.columns), (ax.yaxis, grid.index)):
            axis.set_ticks(np.arange(len(values)) + 0.5, [f"{value:g}" for value in values])
        ax.set_xlabel(_GAIN)
        ax.set_title(arms.name_of(coupling), color=arms.colour_of(coupling))
    axes[0].set_ylabel("Learning rate")
    arms.log_axis(ax.figure.colorbar(image, ax=ax, label="Updates").ax, "y")


def _ratios(ax: Axes, data: pd.DataFrame, by: str) -> None:
    groups, couplings = list(data[by].unique()), list(data.coupling.unique())
    ends = data[["effect", "low", "high"]].replace([0, np.inf], np.nan)
    ax.set_xlim(min(ends.min(axis=None), 0.7) / 1.15, max(ends.max(axis=None), 1.4) * 1.15)
    arms.log_axis(ax, "x")
    ax.axvspan(1 / SMALLEST_RATIO, SMALLEST_RATIO, color=SHADE, linewidth=0)
    ax.axvline(1, color=COLOURS["multiplicative"], linewidth=0.6)
    for row in data.itertuples():
        y = arms.place(
            groups.index(getattr(row, by)), couplings.index(row.coupling), len(couplings)
        )
        marks.interval(ax, y, [row.low, row.high], arms.colour_of(row.coupling))
        ax.plot(row.effect, y, "o", color=arms.colour_of(row.coupling), markersize=3)
    names = [name[0].upper() + name[1:] for name in map(arms.name_of, groups)]
    ax.set(yticks=range(len(groups)), yticklabels=names, ylim=(len(groups) - 0.5, -0.5))
    ax.set_xlabel("Updates / multiplicative's")


def _explained(ax: Axes, data: pd.DataFrame) -> None:
    times = sorted(data.after.unique())
    for index, (name, (label, marker)) in enumerate(_PREDICTORS.items()):
        rows = data[data.predictor == name]
        x = [arms.place(times.index(after), index, len(_PREDICTORS)) for after in rows.after]
        ax.vlines(x, rows.low, rows.high, "k", linewidth=0.6)
        ax.plot(x, rows.explained, marker, color="k", markersize=3, label=label)
    (share,) = data.explained[data.predictor == "coupling"]
    ax.axhline(share, color=COLOURS["neutral"], linewidth=0.8, linestyle=":", label="Coupling")
    ax.set(
        xticks=range(len(times)),
        xticklabels=list(map(str, times)),
        xlabel="Measured after (updates)",
    )
    ax.set(ylim=(0, 1), ylabel="Variance explained")
    ax.legend(loc="upper center", ncols=2, handletextpad=0.2, columnspacing=0.5, frameon=True)


def _by_effective_gain(ax: Axes, data: pd.DataFrame) -> None:
    relative = data.updates / data.groupby("task").updates.transform("median")
    colours = list(map(arms.colour_of, data.coupling))
    ax.scatter(data.effective_gain, relative, 3, colours, linewidths=0, alpha=0.7)
    for axis in "xy":
        arms.log_axis(ax, axis)
    ax.set(xlabel="Effective gain at the start", ylabel="Updates / task's median")
    arms.key(ax, list(data.coupling.unique()), "upper left")


def _reward(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data.sort_values("gain", kind="stable"), "gain", "updates", log=True)
    ax.set(xlabel=_GAIN, ylabel="Updates to criterion")


def _mnist(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data.sort_values("gain", kind="stable"), "gain", "accuracy")
    ax.set(xlabel=_GAIN, ylabel="Mean accuracy (%)")
