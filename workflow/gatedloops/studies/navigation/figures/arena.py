"""Marks that the figures of the entorhinal-hippocampal circuit share."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks


def rate_map(ax: Axes, data: pd.DataFrame, title: str = "") -> None:
    """Scaled to its own peak."""
    rates = data.pivot(index="row", columns="column", values="rate")
    ax.imshow(rates, marks.RAMP_MAP, origin="lower", vmin=0, interpolation="nearest")
    ax.set_title(title)
    ax.set_axis_off()


def path(ax: Axes, data: pd.DataFrame, colour: str) -> None:
    """From the star to the triangle."""
    ax.plot(data.x, data.y, color=colour, linewidth=0.8)
    for end, marker in ((data.head(1), "*"), (data.tail(1), "^")):
        ax.plot(end.x, end.y, marker, color=colour, markersize=4.5, markeredgewidth=0)
    ax.set_aspect("equal", "datalim")
    ax.set(xlabel="x (m)")
    ax.locator_params(nbins=3)


def heat(ax: Axes, data: pd.DataFrame) -> None:
    if data.empty:
        ax.text(0.5, 0.5, "No active\ncells", ha="center", va="center", transform=ax.transAxes)
        ax.set_axis_off()
    else:
        rates = data.pivot(index="cell", columns="step", values="rate")
        ax.imshow(rates, marks.RAMP_MAP, aspect="auto", interpolation="nearest", vmin=0, vmax=1)
        ax.locator_params(integer=True, nbins=3)
    ax.set(xlabel="Step")


def errors(ax: Axes, data: pd.DataFrame) -> None:
    """The dotted line is the error of staying at the start."""
    arms.curves(ax, data, "updates", "error_cm")
    ax.axhline(data.baseline_cm.mean(), color="k", linestyle=":", linewidth=0.8)
    ax.set(xlabel="Updates", ylabel="Position error (cm)")
    arms.log_axis(ax, "y")
