"""Zhang et al.'s Fig. 2: random projections, and dynamics through the delay."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, cells, marks, paths
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS
from gatedloops.statistics.effects import summarise_arm

TABLES = (
    "cognitive/sparsity",
    "cognitive/course",
    "cognitive/course_paths",
    "cognitive/feedback_sizes",
    "cognitive/delay_paths",
    "cognitive/delay_activity",
    "dynamics/cells",
)
LAYOUT = "aabbbbb;ccddddd;cceeeee;fffgggg;hhhhhhh"
ROW_INCHES = (1.55, 1.45, 1.45, 1.55, 1.5)

_GATED = "coupling == 'multiplicative'"


def panels(tables: Tables) -> dict[str, Panel]:
    sparsity, course, stages, sizes, delays, activity, recorded = (tables[name] for name in TABLES)
    stages, lengths = stages.query(_GATED), np.sort(delays.delay_ms.unique())
    moments = np.sort(stages.updates.unique())
    stages = stages[stages.updates.isin(moments[[0, len(moments) // 2, -1]])]
    learning = pd.concat(
        [
            course.query(_GATED)[["updates", "accuracy"]],
            stages[["updates", "trial", "side", "pc1", "pc2"]],
        ]
    )
    by_sparsity = partial(arms.convergence, x="feedback_sparsity", x_label="Sparsity (0: trained)")

    def delay(index: int, data: pd.DataFrame) -> Panel:
        return Panel(
            "", _dynamics, data[data.delay_ms == lengths[index]], (1, 2 * data.coupling.nunique())
        )

    return {
        "a": Panel("DM fixed", by_sparsity, sparsity[["feedback_sparsity", *arms.CONVERGENCE]]),
        "b": Panel("", _learning, learning, (1, 4)),
        "c": Panel(
            "Size of the relay", _sizes, sizes[["task", "feedback_units", *arms.CONVERGENCE]]
        ),
        "d": delay(0, delays),
        "e": delay(len(lengths) // 2, delays),
        "f": delay(-1, delays.query(_GATED)),
        "g": Panel("", _activity, activity.query(_GATED), (1, 2)),
        "h": cells.panel(recorded[recorded["rank"] == 0]),
    }


def _learning(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    curve = data.dropna(subset="accuracy")
    axes[0].plot(curve.updates, curve.accuracy, color=COLOURS["multiplicative"])
    axes[0].set(xlabel="Updates", ylabel="Accuracy (%)", ylim=(0, 103), title="Learning")
    for ax, (updates, rows) in zip(
        axes[1:], data.dropna(subset="trial").groupby("updates"), strict=False
    ):
        paths.trajectories(ax, rows, f"Update {updates}")


def _sizes(ax: Axes, data: pd.DataFrame) -> None:
    colour = COLOURS["multiplicative"]
    ax.set_ylim(data.updates.min() / 1.3, data.updates.max() * 1.3)
    for index, (task, rows) in enumerate(data.groupby("task", sort=False)):
        shift, marker = 1.09 ** (index - (data.task.nunique() - 1) / 2), "osv^Ph<>"[index % 8]
        medians = {
            shift * units: summarise_arm(runs.updates, runs.converged, summary="median")
            for units, runs in rows.groupby("feedback_units")
        }
        ax.plot(
            shift * rows.feedback_units,
            rows.updates,
            "o",
            color=colour,
            markersize=1.6,
            markeredgewidth=0,
            alpha=0.5,
        )
        line = [median.value for median in medians.values()]
        look = {"markersize": 3.5, "markerfacecolor": "w", "mew": 0.7, "lw": 0.7, "zorder": 3}
        ax.plot(list(medians), line, f"{marker}-", c=colour, label=arms.name_of(task), **look)  # type: ignore[arg-type]
        for units, median in medians.items():
            marks.interval(ax, units, (median.low, median.high), colour, "y", 0.5)
    arms.log_axis(ax, "x")
    arms.log_axis(ax, "y")
    ax.set_xticks([], minor=True)
    ax.set(xticks=data.feedback_units.unique(), xlabel="Relay units", ylabel="Updates to criterion")
    ax.legend(loc="lower center", ncols=2, handlelength=0.8, frameon=True)


def _dynamics(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for index, (coupling, rows) in enumerate(data.groupby("coupling")):
        paths.trajectories(axes[2 * index], rows, arms.name_of(coupling))
        paths.velocity(axes[2 * index + 1], rows, f"{rows.delay_ms.iloc[0]:g} ms")
    if len(axes) == 2:
        arms.key(axes[1], list(data.side.unique()), "upper left")


def _activity(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (side, rows) in zip(axes, data.groupby("side"), strict=False):
        levels = rows.pivot(index="rank", columns="time_ms", values="level")
        extent = (0, rows.time_ms.max(), len(levels), 0)
        image = ax.imshow(
            levels,
            aspect="auto",
            extent=extent,
            interpolation="none",
            vmin=0,
            vmax=1,
            cmap=marks.RAMP_MAP,
        )
        ax.set(
            xlabel="Time in the delay (ms)",
            ylabel="Unit, by peak",
            title=f"{side.capitalize()} trials",
        )
        if ax is axes[-1]:
            ax.figure.colorbar(image, ax.inset_axes((1.04, 0, 0.05, 1)), label="Scaled rate")
