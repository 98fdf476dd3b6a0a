"""The figure of a user's sweep: a panel for each measure, with every seed and an interval."""

from pathlib import Path
from typing import Any

from gatedloops.plotting import isolation  # noqa: F401

# isort: split
import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D

from gatedloops.plotting import style
from gatedloops.plotting.arms import log_axis, name_of, place
from gatedloops.plotting.marks import shades
from gatedloops.plotting.render import save, spell_out
from gatedloops.statistics.effects import summarise_arm
from gatedloops.statistics.sweeps import Design
from gatedloops.store.tables import read_table

_FOR_A_TALK = {"font.size": 11, "axes.titlesize": 12, "legend.fontsize": 10, "axes.linewidth": 0.9}
_FOR_A_TALK |= {"xtick.labelsize": 11, "ytick.labelsize": 11}
_LETTERS_AN_INCH, _MOST_TICKS = 8, 30


def draw(name: str, design: Design, runs: Path, outputs: list[Path]) -> None:
    """With one varied key, it runs along the axis. With more, the arms have colours."""
    table, dodge = read_table(runs), bool(design.others)
    arms = _names(table[design.arm])
    across = design.others or [design.arm]
    groups = table[across].apply(_names).agg(", ".join, axis=1)
    colours = _colours(table[design.arm].unique(), arms.unique(), alone=not dodge)
    cells = groups.nunique() * (arms.nunique() if dodge else 1)
    width, count = min(2.6 + 0.3 * cells, 14), len(design.measures)
    rows, columns = (count, 1) if width > 5.5 else (1, count)
    with matplotlib.style.context(["default", style.PARAMETERS, _FOR_A_TALK]):
        size = (max(columns * width, 4.2) + 1.5 * dodge, 0.9 + 2.9 * rows)
        canvas = Canvas(size, layout="constrained")
        panels = canvas.subplots(rows, columns, squeeze=False).ravel()
        for ax, (measure, label, finished) in zip(panels, design.measures, strict=True):
            done = table[finished].ne(False) if finished else None
            _panel(ax, table[design.column_of(measure)], done, groups, arms, colours, dodge)
            _label_groups(ax, list(groups.unique()), width)
            ax.set(xlabel=", ".join(across), ylabel=label)
        censored = any(table[f].eq(False).any() for _, _, f in design.measures if f)
        _legend(canvas, design, colours, censored)
        seeds = table.seed.nunique()
        canvas.suptitle(f"{name}: {seeds} seed{'s' * (seeds > 1)}", x=0.01, ha="left")
        spell_out(canvas)
        for path in outputs:
            save(canvas, path)


def _names(values: pd.Series) -> pd.Series:
    """Short ones, unless two values would then read alike."""
    names = values.map(name_of)
    return names if names.nunique() == values.nunique() else values.astype(str)


def _colours(values: Any, names: Any, alone: bool) -> dict[str, Any]:
    """A coupling keeps its colour from the article. Numbers get a scale."""
    if all(isinstance(value, np.number) for value in values):
        scale = [style.VIOLET] * len(names) if alone else list(shades(len(names)))
        return dict(zip(names, scale, strict=True))
    own = [style.COLOURS.get(str(value)) for value in values]
    spare: list[Any] = [colour for colour in style.MINOR[1:] if colour not in own]
    spare += [matplotlib.colormaps["tab20b"](k % 20) for k in range(len(names))]
    unique = [c if c and own.index(c) == k else spare.pop(0) for k, c in enumerate(own)]
    return dict(zip(names, unique, strict=True))


def _panel(
    ax: Axes,
    values: pd.Series,
    done: pd.Series | None,
    groups: pd.Series,
    arms: pd.Series,
    colours: dict[str, Any],
    dodge: bool,
) -> None:
    """A time has its median on a log axis, and anything else its mean."""
    ticks, order, intervals = list(groups.unique()), list(colours), []
    width = 0.8 / len(order) if dodge else 0.7
    for (group, arm), own in values.dropna().groupby([groups, arms]):
        x: float = ticks.index(group)
        x, colour = place(int(x), order.index(arm), len(order)) if dodge else x, colours[arm]
        finished = np.ones(len(own), bool) if done is None else done[own.index].to_numpy()
        spread = x - width * (0.06 + 0.28 * (np.arange(len(own)) * 0.618 % 1))
        ax.plot(spread[finished], own[finished], "o", color=colour, ms=4, alpha=0.55, mew=0)
        ax.plot(spread[~finished], own[~finished], "^", color=colour, ms=5, fillstyle="none")
        if done is None:
            value, low, high = (found := summarise_arm(own)).value, found.low, found.high
        else:
            found = summarise_arm(np.log(own), finished, summary="median")
            value, low, high = np.exp([found.value, found.low, found.high])
        intervals.append((x := x + 0.14 * width, low, high, colour))
        ax.plot(x, value, "^" if found.bound else "o", color=colour, ms=8, mec="white", zorder=3)
        ax.update_datalim([(x, end) for end in (low, high) if np.isfinite(end) and end != 0])
    if done is not None and intervals:
        log_axis(ax, "y")
    ax.autoscale_view()
    bottom, top = ax.set_ylim(ax.get_ylim())
    for x, low, high, colour in intervals:
        ax.plot([x, x], np.clip([low, high], bottom, top), color=colour, linewidth=2)


def _label_groups(ax: Axes, ticks: list[str], inches: float) -> None:
    every = -(-len(ticks) // _MOST_TICKS)
    crowded = max(map(len, ticks)) * len(ticks[::every]) > _LETTERS_AN_INCH * inches
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if crowded else {}
    ax.set_xticks(range(0, len(ticks), every), ticks[::every], **slant)
    ax.set_xlim(-0.55, len(ticks) - 0.45)


def _legend(canvas: Canvas, design: Design, colours: dict[str, Any], censored: bool) -> None:
    def mark(marker: str, **look: Any) -> Line2D:
        usual: dict[str, Any] = {"color": style.COLOURS["neutral"], "ls": ""}
        return Line2D([], [], marker=marker, **usual | look)

    kinds = dict.fromkeys("median" if finished else "mean" for _, _, finished in design.measures)
    summary = "median of times, else mean" if len(kinds) > 1 else next(iter(kinds))
    marks = {"a seed": mark("o", ms=4, mew=0)}
    marks |= {"censored": mark("^", fillstyle="none")} if censored else {}
    marks[f"{summary}, 95 % interval"] = mark("o", ms=8, ls="-", lw=2, mec="white")
    canvas.legend(marks.values(), marks, loc="outside lower center", ncols=3)
    if design.others:
        arms = [mark("o", ms=7, color=colour) for colour in colours.values()]
        title, columns = design.arm, -(-len(arms) // 12)
        canvas.legend(arms, colours, title=title, loc="outside right center", ncols=columns)
