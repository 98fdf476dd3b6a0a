"""Our controls for the spiking networks, and the time to a fixed accuracy."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, marks
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import SMALL_POINTS
from gatedloops.studies.spiking.figures import spiking

TABLES = ("spiking/controls", "spiking/control_curves")
LAYOUT = "a;b;c;d"
ROW_INCHES = (1.75, 1.75, 1.75, 1.75)

_EXPERIMENTS = {
    "a": ("line", "bptt", "Line task, BPTT"),
    "b": ("line", "stdp", "Line task, STDP"),
    "c": ("mnist", "bptt", "MNIST, BPTT"),
    "d": ("mnist", "stdp", "MNIST, STDP"),
}
_CONTROLS = {
    "published": "Paper",
    "no_recurrence": "W = 0",
    "best_rate": "Best\nrate",
    "steep_surrogate": "Steep\nslope",
    "frozen": "Frozen",
}
_OUTCOME = ["final_accuracy", "convergence_epoch", "converged", "level", "epochs_to_level"]


def panels(tables: Tables) -> dict[str, Panel]:
    runs, curves = (tables[name].fillna({"control": "published"}) for name in TABLES)
    found = {}
    for letter, (task, rule, title) in _EXPERIMENTS.items():
        ends, learning = (t[(t.task == task) & (t.rule == rule)] for t in (runs, curves))
        if ends.empty:
            continue
        ends = ends.sort_values(
            "control", key=lambda c: c.map(list(_CONTROLS).index), kind="stable"
        )
        learning = learning[
            (learning.epoch > 0) & learning.control.isin(["published", "no_recurrence"])
        ]
        keys = ["control", "coupling", "seed"]
        data = pd.concat(
            [ends[[*keys, *_OUTCOME, "reached_level"]], learning[[*keys, "epoch", "accuracy"]]]
        )
        found[letter] = Panel("", partial(_experiment, title=title), data, (1, 4))
    return found


def _experiment(axes: Sequence[Axes], data: pd.DataFrame, title: str) -> None:
    data = spiking.named(data)
    data = data.assign(coupling=data.coupling.mask(data.control == "no_recurrence", data.control))
    learning, ends = data.dropna(subset="epoch"), data.dropna(subset="final_accuracy")
    arms.curves(axes[0], learning, "epoch", "accuracy")
    axes[0].set(title=title, xlabel="Epoch", ylabel="Test accuracy (%)")
    axes[0].locator_params(axis="x", integer=True)
    arms.key(axes[0], list(learning.coupling.unique()), "lower right")
    ends = ends.assign(control=ends.control.map(_CONTROLS))
    for ax, rows, measure, label in [
        (axes[1], ends.drop(columns="converged"), "final_accuracy", "Final accuracy (%)"),
        (axes[2], ends, "convergence_epoch", "Convergence epoch"),
        (
            axes[3],
            ends.assign(converged=ends.reached_level),
            "epochs_to_level",
            f"Epochs to {ends.level.iloc[0]:g} %",
        ),
    ]:
        arms.violins(ax, rows, "control", measure)
        ax.set_ylabel(label)
        marks.whole_numbers(ax)
        ax.tick_params(axis="x", labelsize=SMALL_POINTS)
