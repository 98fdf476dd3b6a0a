"""Jittered inhibition, at the E rate that follows and at the unchanged one."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks, rasters
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = ("ping_timing/runs", "ping_timing/answers", "ping_timing/rasters")
LAYOUT = "ab;ac;de"
ROW_INCHES = (1.6, 1.6, 2.2)

_NAMES = {"none": "Unchanged", "cell": "By cell", "burst": "By burst"}
JITTER_COLOURS = {"cell": COLOURS["shuffled"], "burst": COLOURS["rhythmic"]}
_MARKERS = {"input": "o", "inhibition": "s"}
_KEYS, _SIGMA = ["jitter", "sigma_ms", "restored", "readout"], "Jitter σ (ms)"


def panels(tables: Tables) -> dict[str, Panel]:
    runs, answers, spikes = (tables[name] for name in TABLES)
    replays = runs[(runs.restored == "no") & (runs.readout == "frozen")]
    effects = answers.loc[answers.restored != "no", [*_KEYS, "effect", "low", "high"]]
    unchanged = runs.loc[runs.jitter == "none", ["readout", "seed", "accuracy"]]
    seeds = runs[runs.restored != "no"].merge(
        unchanged, on=["readout", "seed"], suffixes=("", "_0")
    )
    seeds = seeds.assign(change=seeds.accuracy - seeds.accuracy_0)[[*_KEYS, "seed", "change"]]
    restored = seeds.merge(effects)

    def swept(measure: str, claim: str) -> pd.DataFrame:
        places = {f"exp042_{jitter}_{claim}": 14 for jitter in JITTER_COLOURS}
        shown = replays[["jitter", "sigma_ms", "seed", measure]]
        return marks.with_published(shown, tables, "sigma_ms", places)

    return {
        "a": Panel(
            "Replays of one image",
            partial(rasters.stacked_rasters, by="jitter", label=""),
            spikes.assign(jitter=spikes.jitter.map(_NAMES))[
                ["jitter", *rasters.COLUMNS, "e_rate_hz", "i_rate_hz"]
            ],
        ),
        "b": Panel("The same I spikes, moved", rates, swept("e_rate_hz", "e_rate")),
        "c": Panel("", _accuracy, swept("accuracy", "accuracy")),
        "d": Panel(
            "E rate restored, readout frozen", _cost, restored[restored.readout == "frozen"]
        ),
        "e": Panel(
            "E rate restored, readout refitted", _cost, restored[restored.readout == "refitted"]
        ),
    }


def _sweep(ax: Axes, data: pd.DataFrame, measure: str) -> None:
    unchanged = data.loc[data.jitter == "none", measure].mean()
    ax.axhline(unchanged, color=COLOURS["neutral"], linewidth=0.6, linestyle=":", label="Unchanged")
    for jitter, colour in JITTER_COLOURS.items():
        rows = data[data.jitter == jitter]
        marks.over_seeds(ax, rows, "sigma_ms", measure, colour, _NAMES[jitter])
    marks.published_points(ax, data, "sigma_ms")
    arms.log_axis(ax, "x")


def rates(ax: Axes, data: pd.DataFrame) -> None:
    _sweep(ax, data, "e_rate_hz")
    ax.set(xlabel="", ylabel="E rate (Hz)")
    ax.legend(loc="upper left")


def _accuracy(ax: Axes, data: pd.DataFrame) -> None:
    _sweep(ax, data, "accuracy")
    ax.set(xlabel=_SIGMA, ylabel="Test accuracy (%)", ylim=(0, 100))


def _cost(ax: Axes, data: pd.DataFrame) -> None:
    sigmas = sorted(data.sigma_ms.unique())
    ax.axhline(0, color=COLOURS["neutral"], linewidth=0.6, linestyle=":")
    for (jitter, sigma, through), rows in data.groupby(["jitter", "sigma_ms", "restored"]):
        here = data.loc[data.sigma_ms == sigma, ["jitter", "restored"]].drop_duplicates()
        place = sorted(here.itertuples(index=False, name=None)).index((jitter, through))
        x, colour = (
            sigmas.index(sigma) + 0.17 * (place - (len(here) - 1) / 2),
            JITTER_COLOURS[jitter],
        )
        ax.vlines(x, rows.low.iloc[0], rows.high.iloc[0], colour, linewidth=6, alpha=0.3)
        seeds = x + 0.05 * marks.scatter(len(rows))
        ax.plot(seeds, rows.change, _MARKERS[through], color=colour, markersize=2.5)
    for through in data.restored.unique():
        look = {"color": COLOURS["neutral"], "markersize": 2.5}
        ax.plot([], [], _MARKERS[through], label=f"Scaled {through}", **look)  # type: ignore[arg-type]
    ax.set(xticks=range(len(sigmas)), xticklabels=[f"{sigma:g}" for sigma in sigmas])
    ax.set(xlim=(-0.5, len(sigmas) - 0.5), xlabel=_SIGMA, ylabel="Change in accuracy (points)")
    ax.legend(loc="lower left", handletextpad=0.1, frameon=True)
