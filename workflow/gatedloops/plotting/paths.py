"""Trajectories in the plane of two principal components, and their velocity."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb

from gatedloops.plotting.style import COLOURS, SHADE


def trajectories(ax: Axes, data: pd.DataFrame, title: str) -> None:
    """Lines in the colour of the trial's class darken with time, from a star to a dot."""
    for _, trial in data.groupby("trial"):
        points = trial[["pc1", "pc2"]].to_numpy()
        segments = np.stack([points[:-1], points[1:]], axis=1)
        colour = COLOURS[trial.side.iloc[0]]
        tints = 1 - np.outer(np.linspace(0.3, 1, len(segments)), 1 - np.array(to_rgb(colour)))
        ax.add_collection(LineCollection(list(segments), colors=tints, linewidths=0.7))
        ax.plot(*points[0], "*", color="k", markersize=5, zorder=3, markeredgewidth=0)
        ax.plot(*points[-1], "o", color=colour, markersize=3.5, markeredgewidth=0)
    ax.set(xlabel="PC 1", ylabel="PC 2", title=title, xticks=[], yticks=[])


def velocity(ax: Axes, data: pd.DataFrame, title: str) -> None:
    delay = data.time_ms[data.in_delay]
    ax.axvspan(delay.min(), delay.max(), color=SHADE, linewidth=0)
    for _, trial in data.groupby("trial"):
        ax.plot(trial.time_ms, trial.speed, color=COLOURS[trial.side.iloc[0]], linewidth=0.5)
    ax.set(xlabel="Time (ms)", ylabel="Velocity (a.u.)", title=title)
