"""Zhang et al.'s Fig. 1: how fast each coupling learns."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, sketch
from gatedloops.plotting.benchmarks import curve_panels
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = ("cognitive/tasks", "cognitive/batches", "integration/learning", "integration/delays")
OPTIONAL_TABLES = ("sequences/learning", "sequences/imdb_updates")
LAYOUT = "abbb;ccdd;eedd;fghi"
ROW_INCHES = (2.0, 1.75, 1.75, 1.8)


def panels(tables: Tables) -> dict[str, Panel]:
    tasks, batches, learning, delays = (tables[name] for name in TABLES)
    by_batch = partial(arms.convergence, x="batch_size", x_label="Batch size")
    noisy = delays.loc[delays.pause == "noise", ["coupling", "seed", "delay", "accuracy"]]
    parts = pd.DataFrame(
        {"coupling": ["additive", "multiplicative"], "drive": ["W r + h", "(W ⊙ h hᵀ) r"]}
    )
    accuracies = {"g": "imdb", "h": "trec", "i": "cifar10"}
    published = tables["claims"].set_index("claim").published
    tasks = tasks.assign(published_ratio=("fig1b_" + tasks.task).map(published))
    gated = curve_panels(
        tables, {"f": ("imdb", "loss")} | {k: (v, "accuracy") for k, v in accuracies.items()}
    )
    if "g" in gated:
        plateau = published.fig1g_plateau
        gated["g"] = gated["g"]._replace(data=gated["g"].data.assign(published=plateau))
    return gated | {
        "a": Panel("", _loop, parts),
        "b": Panel(
            "Cognitive tasks", arms.by_task, tasks[["task", *arms.CONVERGENCE, "published_ratio"]]
        ),
        "c": Panel("Mante task", by_batch, batches[["batch_size", *arms.CONVERGENCE]]),
        "d": Panel(
            "",
            _learning,
            learning.drop(columns="variant"),
            (2, (learning.length.nunique() + 2) // 2),
        ),
        "e": Panel("Integration across a delay", _delays, noisy),
    }


def _loop(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    units = sketch.box(ax, 0.5, 0.48, "Recurrent units r")
    sketch.relay_loop(ax, units, sketch.box(ax, 0.5, 0.92, "Feedforward relay"))
    sketch.link(ax, units.at("left", out=15), units.at("left"))
    sketch.link(ax, units.at("right"), units.at("right", out=15))
    sketch.label(ax, units.at("left", 7, 10), "u")
    sketch.label(ax, units.at("right", 7, 8), "y")
    for height, (coupling, drive) in zip((0.24, 0.1), data.to_numpy(), strict=True):
        ax.text(0.5, height, f"Γ = {drive}", color=COLOURS[coupling], ha="center")


def _learning(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    arms.curves(
        axes[0], data.drop_duplicates(["coupling", "seed", "epoch"]), "epoch", "training_loss"
    )
    axes[0].set(title="Integration", xlabel="Epoch", ylabel="Training loss")
    for ax, (length, rows) in zip(axes[1:], data.groupby("length"), strict=False):
        arms.curves(ax, rows, "epoch", "accuracy")
        ax.axhline(rows.ideal_accuracy.mean(), color="k", linestyle=":", linewidth=0.8)
        ax.set(title=f"Length {length}", xlabel="Epoch", ylabel="Test accuracy (%)", ylim=(40, 100))
    for ax in axes[1 + data.length.nunique() :]:
        ax.set_axis_off()


def _delays(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data, "delay", "accuracy")
    ax.set(xlabel="Delay (steps)", ylabel="Test accuracy (%)")
