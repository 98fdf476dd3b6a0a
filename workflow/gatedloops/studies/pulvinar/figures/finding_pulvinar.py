"""The article's figure on the pulvinar."""

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = ("pulvinar/runs", "pulvinar/sweep", "pulvinar/after_cue", "pulvinar/plane_cosines")
CLAIMS_OF = ("fig6",)
LAYOUT = "abcd"
ROW_INCHES = (2.0,)


def panels(tables: Tables) -> dict[str, Panel]:
    runs, sweep, decoding, cosines = (tables[n].query("variant == 'primary'") for n in TABLES)
    sweep = sweep.query("trial == 'retro' and delay == 1 and coupling != 'additive'")
    across = decoding.query("pulvinar == 'usual' and test == 'across'")
    cosines = cosines.query("coupling == 'multiplicative' and pair == 'retro'")
    published = tables["claims/fig6"].set_index("claim").published
    areas = across.assign(published=across.area.map({"ppc": published.fig6d_chance}))
    planes = cosines.assign(published=published["fig6e_" + cosines.period].to_numpy())
    return {
        "a": Panel("Task", _weakened, sweep[["coupling", "gain", "seed", "accuracy"]]),
        "b": Panel(
            "Transfer of the cue", _transfer, areas[["area", "seed", "accuracy", "published"]]
        ),
        "c": Panel("PFC's planes", _planes, planes[["period", "seed", "cosine", "published"]]),
        "d": Panel("Learning", _learning, runs[["activation", *arms.CONVERGENCE]]),
    }


def _weakened(ax: Axes, data: pd.DataFrame) -> None:
    arms.curves(ax, data, "gain", "accuracy", points=True)
    ax.set(xlabel="Strength of the gate", ylabel="Correct reports (%)", ylim=(0, 100))
    ax.set_xticks([0.25, 1, 2], ["0.25", "1", "2"])


def _gated(ax: Axes, data: pd.DataFrame, x: str, y: str) -> None:
    arms.violins(ax, data.assign(coupling="multiplicative"), x, y)
    marks.published_points(ax, data.assign(place=data[x].factorize()[0]), "place")


def _transfer(ax: Axes, data: pd.DataFrame) -> None:
    _gated(ax, data, "area", "accuracy")
    ax.axhline(50, color=COLOURS["neutral"], linewidth=0.6, linestyle=":", zorder=0)
    ax.set(ylabel="Decoding accuracy (%)", ylim=(45, 101))


def _planes(ax: Axes, data: pd.DataFrame) -> None:
    _gated(ax, data, "period", "cosine")
    ax.set(xlabel="Relative to the cue", ylabel="Cosine between planes", ylim=(-0.06, 1.06))


def _learning(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "activation", "updates", log=True)
    ax.set(xlabel="Kind of unit", ylabel="Updates to criterion")
    arms.key_beside(ax, list(data.coupling.unique()))
