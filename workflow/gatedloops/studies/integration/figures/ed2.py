"""Zhang et al.'s Extended Data Fig. 2: the trained integrators from inside."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("integration/trajectories", "integration/jacobians", "integration/internals")
LAYOUT = "ab;cd"
ROW_INCHES = (2.3, 2.3)


def panels(tables: Tables) -> dict[str, Panel]:
    trajectories, jacobians, internals = (tables[name] for name in TABLES)
    internals = internals[internals.variant == "primary"]
    published = tables["claims"].set_index("claim").published
    exponents = internals.assign(
        published=internals.coupling.map(lambda c: published[f"ed2d_exponent_{c}"])
    )
    embedding, arm = partial(_scatter, x_label="t-SNE 1", y_label="t-SNE 2"), ["coupling", "seed"]
    return {
        "a": Panel("Trajectories in the delay", embedding, trajectories[[*arm, "x", "y"]]),
        "b": Panel(
            "Variance of the recurrent drive",
            _variance,
            internals[[*arm, "drive_variance", "accuracy"]],
        ),
        "c": Panel("Jacobians", embedding, jacobians[[*arm, "x", "y"]]),
        "d": Panel("Stability", _exponents, exponents[[*arm, "exponent", "accuracy", "published"]]),
    }


def _scatter(
    ax: Axes, data: pd.DataFrame, x_label: str, y_label: str = "Test accuracy (%)"
) -> None:
    for coupling, rows in data.groupby("coupling"):
        ax.plot(
            rows.iloc[:, 2],
            rows.iloc[:, 3],
            "o",
            color=arms.colour_of(coupling),
            markersize=3,
            markeredgewidth=0,
        )
    ax.set(xlabel=x_label, ylabel=y_label)


def _variance(ax: Axes, data: pd.DataFrame) -> None:
    _scatter(ax, data, "Variance of Γ")
    arms.log_axis(ax, "x")
    arms.key(ax, list(data.coupling.unique()), "lower left")


def _exponents(ax: Axes, data: pd.DataFrame) -> None:
    _scatter(ax, data, "Largest exponent (per step)")
    _, top = ax.set_ylim(ax.get_ylim())
    for coupling, value in data.groupby("coupling").published.first().items():
        ax.axvline(value, zorder=0, **marks.PUBLISHED_LINE)
        name = f"Published, {coupling}"
        marks.diamonds(ax, value, top, arms.colour_of(coupling), name)
    arms.key(ax, [], "upper center")
