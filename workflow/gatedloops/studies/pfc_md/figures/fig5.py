"""Zhang et al.'s Fig. 5: the PFC-MD circuit through switches of rule."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, sketch
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("pfc_md/contexts", "pfc_md/runs", "pfc_md/switch_curves", "pfc_md/small_batch")
LAYOUT = "aaaaaabbbbbccc;ddeeeeff;gggghhhiiii;jjjjkkll"
ROW_INCHES = (1.9, 1.8, 1.8, 1.8)

_SHOWN_BEFORE = 0.25
"""Of the time that is shown after the switch."""
_BINS = 60
"""After the switch. Single windows are too many and too noisy to draw."""


def panels(tables: Tables) -> dict[str, Panel]:
    contexts, runs, curves, small = (tables[name] for name in TABLES)
    runs, curves = (
        t.assign(reward=(100 * t.probability).map("{:g} %".format)) for t in (runs, curves)
    )
    curves = curves[curves.trial > -_SHOWN_BEFORE * curves.trial.max()]
    cued, go_nogo = (runs[runs.task == task] for task in ("cued", "go_nogo"))
    first, latency = (
        ["reward", *arms.CONVERGENCE],
        ["reward", "coupling", "seed", "latency", "switched"],
    )
    course = ["coupling", "seed", "trial", "chose", "reward_given_choice"]

    def by_reward(task: str, choice: str) -> Panel:
        rows = curves[(curves.task == task) & (curves.coupling == "multiplicative")]
        return Panel(
            "",
            partial(_by_reward, choice=choice),
            rows.assign(coupling=rows.reward)[course],
            (1, 2),
        )

    surest = curves[(curves.task == "go_nogo") & (curves.probability == go_nogo.probability.max())]
    found = {
        "a": _rules(
            "Context switch", ["Context 1", "Context 2"], ["Low", "High"], ["Vision", "Hearing"]
        )._replace(draw=_circuit),
        "b": Panel("Supervised", _contexts, contexts[["block", "trials", *arms.CONVERGENCE]]),
        "c": Panel("Uncertain reward", _chances, cued[["probability"]].drop_duplicates()),
        "d": Panel("First rule", _learning, cued[first]),
        "e": by_reward("cued", "P(choice)"),
        "f": Panel("Switch", _latency, cued[latency]),
        "g": Panel(
            f"Batch {small.batch_size.iloc[0]}",
            _stability,
            small[["coupling", "seed", "episodes", "chose"]],
        ),
        "h": _rules(
            "Go/NoGo reversal", ["Before", "After"], ["Pattern 1", "Pattern 2"], ["Go", "NoGo"]
        ),
        "i": Panel("First rule", _learning, go_nogo[first]),
        "j": by_reward("go_nogo", "P(Go)"),
        "k": Panel("Reversal", _latency, go_nogo[latency]),
        "l": Panel(f"{100 * go_nogo.probability.max():g} % reward", _reward, surest[course]),
    }
    for letter, measure in {
        "e": "chose",
        "f": "latency",
        "j": "chose",
        "k": "latency",
        "l": "chose",
    }.items():
        if found[letter].data[measure].isna().all():
            found[letter] = Panel("No network learned the first rule", None, found[letter].data)
    return found


def _rules(title: str, blocks: list[str], cues: list[str], answers: list[str]) -> Panel:
    rules = {
        "block": [blocks[0]] * 2 + [blocks[1]] * 2,
        "cue": cues * 2,
        "answer": answers + answers[::-1],
    }
    return Panel(title, _mapping, pd.DataFrame(rules))


def _circuit(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    pfc = sketch.box(ax, 0.22, 0.4, "PFC (E and I)")
    sketch.relay_loop(ax, pfc, sketch.box(ax, 0.22, 0.88, "MD thalamus"))
    sketch.link(ax, pfc.at("bottom", -18, 15), pfc.at("bottom", -18))
    sketch.link(ax, pfc.at("bottom", 18), pfc.at("bottom", 18, 15))
    sketch.label(ax, pfc.at("bottom", -18, 21), "Stimuli")
    sketch.label(ax, pfc.at("bottom", 18, 21), "Choice")
    _mapping(ax.inset_axes((0.42, 0, 0.54, 1)), data)


def _mapping(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    for height, rule in zip((0.8, 0.62, 0.24, 0.06), data.itertuples(), strict=True):
        ax.text(0.36, height, rule.cue, ha="right", va="center")
        sketch.arrow(ax, (0.4, height), (0.6, height))
        ax.text(0.64, height, rule.answer, va="center")
    for height, block in zip((0.93, 0.37), data.block.unique(), strict=True):
        ax.text(0.5, height, block, ha="center", va="center", style="italic")


def _chances(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    choice = sketch.box(ax, 0.5, 0.88, "Correct choice")
    for x, outcome, chance, side in [(0.22, "Reward", "p", -1), (0.82, "None", "1 − p", 1)]:
        sketch.link(ax, choice.at("bottom", 8 * side), sketch.box(ax, x, 0.4, outcome).at("top"))
        ax.text(0.5 + 0.26 * side, 0.67, chance, ha="left" if side > 0 else "right", va="center")
    ax.text(0.5, 0.1, "p = " + ", ".join(f"{p:g}" for p in data.probability), ha="center")


def _contexts(ax: Axes, data: pd.DataFrame) -> None:
    arms.convergence(
        ax, data.assign(block=data.block.str.removeprefix("context ")), "block", "Context"
    )
    arms.key(ax, list(data.coupling.unique()), "lower right")


def _learning(ax: Axes, data: pd.DataFrame) -> None:
    arms.convergence(ax, data, "reward", unit="")
    _reward_axis(ax, data)


def _latency(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data.assign(converged=data.switched), "reward", "latency", log=True)
    ax.set_ylabel("Switch latency (trials)")
    _reward_axis(ax, data)


def _reward_axis(ax: Axes, data: pd.DataFrame) -> None:
    """Bare numbers, since four with their units overlap in so narrow a panel."""
    percents = data.reward.str.removesuffix(" %").unique()
    ax.set(xticklabels=percents, xlabel="Reward probability (%)")


def _course(ax: Axes, data: pd.DataFrame, measure: str, label: str) -> None:
    width = data.trial.max() / _BINS
    binned = data.assign(trial=(np.ceil(data.trial / width) - 0.5) * width / 1000)
    means = binned.groupby(["coupling", "seed", "trial"], as_index=False, sort=False)[
        measure
    ].mean()
    arms.curves(ax, means, "trial", measure, linewidth=0.9)
    ax.axvline(0, color="k", linestyle=":", linewidth=0.8)
    ax.set(xlabel="Trials (1,000s)", ylabel=f"{label} (%)", ylim=(0, 102))


def _reward(ax: Axes, data: pd.DataFrame) -> None:
    _course(ax, data, "reward_given_choice", "P(reward | choice)")


def _by_reward(axes: Sequence[Axes], data: pd.DataFrame, choice: str) -> None:
    _course(axes[0], data, "chose", choice)
    _reward(axes[1], data)
    axes[0].set_title("Multiplicative", loc="left")
    arms.key(axes[1], list(data.coupling.unique()), "lower right")


def _stability(ax: Axes, data: pd.DataFrame) -> None:
    arms.curves(ax, data, "episodes", "chose")
    ax.set(xlabel="Trials", ylabel="P(choice) (%)")
    arms.key(ax, list(data.coupling.unique()), "lower right")
