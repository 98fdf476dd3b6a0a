"""Zhang et al.'s ED 8d-h. Their panels a-c reprint recordings from monkeys."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.studies.pulvinar.figures import pulvinar

TABLES = ("pulvinar/cosines", "pulvinar/transfer", "pulvinar/gate", "pulvinar/runs")
LAYOUT = "ddd;efg;hhh"
ROW_INCHES = (1.6, 1.8, 1.8)


def panels(tables: Tables) -> dict[str, Panel]:
    cosines, transfer, gate, runs = (tables[name] for name in TABLES)
    gated, seeds = cosines.coupling == "multiplicative", sorted(cosines.seed.unique())[:2]
    chosen = cosines.seed.isin(seeds) & (~gated | (cosines.seed == seeds[-1]))
    pro = cosines[gated & (cosines.pair == "pro") & (cosines.seed == seeds[0])]
    primary = runs.loc[runs.variant == "primary", ["activation", *arms.CONVERGENCE]]
    published = tables["claims"].set_index("claim").published
    pro = pro.assign(published=(pro.time_ms > 0).map({True: published.ed8g_parallel}))
    primary["published_ratio"] = ("ed8h_" + primary.activation + "_" + primary.coupling).map(
        published
    )
    return {
        "d": Panel("", _examples, cosines[chosen & (cosines.pair == "retro")], (1, 3)),
        "e": Panel(
            "Retro and pro",
            partial(pulvinar.angles, x="area"),
            transfer[["area", "seed", "first", "second"]],
        ),
        "f": Panel("Retro", _gate, gate[["coupling", "seed", "time_ms", "strength"]]),
        "g": Panel("Pro", partial(pulvinar.cosines, onset="squares"), pro),
        "h": Panel("", _convergence, primary),
    }


def _examples(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, ((coupling, seed), rows) in zip(axes, data.groupby(["coupling", "seed"]), strict=False):
        pulvinar.cosines(ax, rows)
        ax.set_title(f"{'No thalamus' if coupling == 'vanilla' else 'Gated'}, seed {seed}")


def _gate(ax: Axes, data: pd.DataFrame) -> None:
    arms.curves(ax, data, "time_ms", "strength")
    ax.set(xlabel="From cue (ms)", ylabel="Gate strength h₁ᵀh₂")


def _convergence(ax: Axes, data: pd.DataFrame) -> None:
    arms.convergence(ax, data, "activation")
    arms.key_beside(ax, list(data.coupling.unique()))
