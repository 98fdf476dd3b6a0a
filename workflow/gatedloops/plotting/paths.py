"""Trajectories in the plane of two principal components, and their velocity."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from gatedloops.plotting.style import COLOURS


def trajectories(ax: Axes, data: pd.DataFrame, title: str) -> None:
    """Lines darken with time, from a star to a dot in the colour of the trial's class."""
    for _, trial in data.groupby("trial"):
        points = trial[["pc1", "pc2"]].to_numpy()
        segments = np.stack([points[:-1], points[1:]], axis=1)
        lines = LineCollection(list(segments), cmap="Greys", linewidths=0.6, clim=(-0.4, 1.1))
        lines.set_array(np.linspace(0, 1, len(segments)))
        ax.add_collection(lines)
        ax.plot(*points[0], "*", color="k", markersize=4, markeredgewidth=0)
        ax.plot(
            *points[-1], "o", color=COLOURS[trial.side.iloc[0]], markersize=3.5, markeredgewidth=0
        )
    ax.set(xlabel="PC 1", ylabel="PC 2", title=title, xticks=[], yticks=[])


def velocity(ax: Axes, data: pd.DataFrame, title: str) -> None:
    delay = data.time_ms[data.in_delay]
    ax.axvspan(delay.min(), delay.max(), color="#EEEEEE", linewidth=0)
    for _, trial in data.groupby("trial"):
        ax.plot(trial.time_ms, trial.speed, color=COLOURS[trial.side.iloc[0]], linewidth=0.5)
    ax.set(xlabel="Time (ms)", ylabel="Velocity (a.u.)", title=title)
