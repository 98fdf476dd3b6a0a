"""Zhang et al.'s Extended Data Fig. 4: two-unit phase portraits in two contexts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms
from gatedloops.plotting.panel import Panel, Tables

TABLES = ("dynamics/portraits", "dynamics/runs")
LAYOUT = "aaa;bbb;ccc;.d."
ROW_INCHES = (1.75, 1.75, 1.75, 1.7)


def panels(tables: Tables) -> dict[str, Panel]:
    portraits, runs = (tables[name] for name in TABLES)
    rows = (
        Panel("", _portraits, data, (1, 4)) for _, data in portraits.groupby("matrix", sort=False)
    )
    return {**dict(zip("abc", rows, strict=True)), "d": Panel("All contexts", _changes, runs)}


def _portraits(axes: Sequence[Axes], data: pd.DataFrame) -> None:
    for ax, ((coupling, context), rows) in zip(
        axes, data.groupby(["coupling", "context"]), strict=True
    ):
        field, fixed = rows.dropna(subset="dx1"), rows.dropna(subset="kind")
        length = np.hypot(field.dx1, field.dx2).clip(lower=1e-12)
        ax.quiver(
            field.x1,
            field.x2,
            field.dx1 / length,
            field.dx2 / length,
            color=arms.colour_of(coupling),
            pivot="mid",
            scale=18,
            width=0.008,
            alpha=0.7,
        )
        for x1, x2, kind in fixed[["x1", "x2", "kind"]].to_numpy():
            marker = "X" if kind == "saddle" else "o" if "node" in kind else "s"
            face = "k" if kind.startswith("stable") else "w"
            ax.plot(
                x1,
                x2,
                marker,
                markerfacecolor=face,
                markeredgecolor="k",
                markersize=5,
                markeredgewidth=0.7,
            )
        ax.set(
            title=f"{arms.name_of(coupling)}, {context}",
            xlabel="x₁",
            xticks=[-3, 0, 3],
            yticks=[-3, 0, 3],
        )
    axes[0].set_ylabel(f"{data.matrix.iloc[0].capitalize()} W\nx₂")


def _changes(ax: Axes, data: pd.DataFrame) -> None:
    arms.violins(ax, data.assign(all=""), "all", "changed_percent")
    ax.set(ylabel="Pairs that\nchange type (%)", ylim=(0, 100), xticks=[])
    arms.key(ax, list(data.coupling.unique()), "upper left")
