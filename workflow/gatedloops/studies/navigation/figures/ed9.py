"""Zhang et al.'s ED 9: CA3 beside CA1."""

from collections.abc import Sequence
from itertools import product

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS
from gatedloops.studies.navigation.figures import arena

TABLES = ("navigation/decoded", "navigation/errors", "navigation/events")
LAYOUT = "aaaa;bccc;dddd"
ROW_INCHES = (2.8, 1.7, 1.4)

_AREAS, _INPUTS = ("ca1", "ca3"), ("usual", "perturbed")


def panels(tables: Tables) -> dict[str, Panel]:
    decoded, errors, events = (tables[name] for name in TABLES)
    events = events.loc[events.part.isin(_AREAS), ["path", "part", "step", "x", "y", "rate"]]
    return {
        "a": Panel("", _decoded, decoded, (2, decoded.path.nunique())),
        "b": Panel("Error (cm)", _errors, errors),
        "c": Panel("", _together, events.drop(columns="rate"), (1, 3)),
        "d": Panel("", _onsets, events.drop(columns=["x", "y"]), (1, 3)),
    }


def _decoded(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    """A column for each path, in cm from its true start, since it is tiny beside the arena."""
    starts = data[data.area == "true"].groupby("path")[["x", "y"]].first()
    data = data.assign(**{k: 100 * (data[k] - data.path.map(starts[k])) for k in "xy"})
    reach = 1.1 * data[["x", "y"]].abs().max(axis=None)
    for ax, (inputs, path) in zip(axes, product(_INPUTS, starts.index), strict=True):
        shown = data[(data.path == path) & ((data.area == "true") | (data.inputs == inputs))]
        for area, rows in shown.groupby("area"):
            arena.path(ax, rows, arms.colour_of(area))
        ax.set_aspect("equal", "box")
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel="x (cm)")
        ax.set_ylabel(f"{inputs.capitalize()} input\ny (cm)")
        ax.label_outer()
    arms.key_beside(axes[len(starts) - 1], ["true", *_AREAS])


def _errors(ax: Axes, data: pd.DataFrame) -> None:
    for area, rows in data.groupby("area"):
        ax.plot(
            rows.usual, rows.perturbed, "o", color=COLOURS[area], markersize=1.8, markeredgewidth=0
        )
    ax.axline((0, 0), slope=1, color="k", linestyle=":", linewidth=0.6)
    ax.set(xlabel="Usual", ylabel="Perturbed")


def _together(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (_, event) in zip(axes, data.groupby("path"), strict=True):
        for area, rows in event.groupby("part"):
            arena.path(ax, rows, COLOURS[area])
        ax.xaxis.set_major_locator(MaxNLocator(3))
    axes[0].set(title="At rest", ylabel="y (m)")


def _onsets(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, (_, event) in zip(axes, data.groupby("path"), strict=True):
        for area, rows in event.groupby("part"):
            ax.plot(rows.step, rows.rate, "o-", color=COLOURS[area], markersize=2)
        ax.set(xlabel="Step", ylim=(0, 1.05))
        ax.locator_params(axis="x", integer=True)
    axes[0].set_ylabel("Rate / its peak")
    arms.key(axes[0], list(_AREAS), "lower left", 2)
