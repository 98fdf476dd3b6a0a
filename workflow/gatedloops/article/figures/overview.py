"""Published against replicated effects, and how the verdicts fall."""

import re

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import arms, verdicts
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, VERDICTS

TABLES = ()
ALL_CLAIMS = True
LAYOUT = "ab;ac"
ROW_INCHES = (1.6, 2.1)

_WORDS = {"dm": "DM", "rt": "RT", "mante": "Mante", "relu": "ReLU", "nogo": "NoGo", "go": "Go"}
_SPEED_UPS = {
    "fig1d_speed": "integration",
    "fig3e_usual": "mountain car",
    "fig3e_small": "the same, small batch",
    "fig4f_speed": "MNIST, STDP",
    "fig4g_speed": "MNIST, BPTT",
}
_SPEED_UP = "Speed-up from multiplicative coupling (×)"
_COLUMNS = ["claim", "published", "ours", "low", "high", "verdict", "fidelity"]


def panels(tables: Tables) -> dict[str, Panel]:
    tested = tables["claims"].dropna(subset="ours")
    sized = tested.dropna(subset="published")
    speed_ups = sized[(sized.unit == "×") & sized.margin.isna() & (sized.ours > 0)]
    names = {claim: _label(claim) for claim in speed_ups.claim}
    values = sized[sized.margin.notna() & (sized.published > sized.margin) & (sized.ours > 0)]
    source = tested.claim.map(_source).mask(tested.fidelity == "departed", "departed")
    sources = tested.assign(source=source).sort_values("source", key=_in_order)
    tally = sources.groupby(["source", "verdict"], sort=False).size().reset_index(name="claims")
    found = {
        "a": verdicts.panel("Speed-ups with a published size", tested, names, _SPEED_UP),
        "b": Panel("Published values", _values, values[_COLUMNS]),
        "c": Panel("Verdicts", _tally, tally),
    }
    return {letter: panel for letter, panel in found.items() if len(panel.data)}


def _source(claim: str) -> str:
    if found := re.match(r"fig(\d)", claim):
        return f"Fig. {found[1]}"
    if re.match(r"ed\d|note\d|video\d|gate_structure", claim):
        return "ED, notes"
    return {"logs": "Fig. 4 logs", "exp0": "pinglab"}.get(claim[:4], "Yours")


def _in_order(sources: pd.Series) -> pd.Series:
    return sources.str.replace("ED", "Figz").str.replace("departed", "z")


def _label(claim: str) -> str:
    """fig3b_dm_rt reads "3b DM RT"."""
    panel, *words = claim.removeprefix("fig").replace("ed8", "ED 8").split("_")
    return f"{panel}  {_SPEED_UPS.get(claim) or ' '.join(_WORDS.get(w, w) for w in words)}"


def _values(ax: Axes, data: pd.DataFrame) -> None:
    ax.scatter(data.published, data.ours / data.published, 10, **verdicts.marked(data))
    ax.axhline(1, color=COLOURS["neutral"], linewidth=0.6, zorder=0)
    ax.set(xlabel="Published value, in its own unit", ylabel="Ours / published")
    arms.log_axis(ax, "x")
    arms.log_axis(ax, "y")


def _tally(ax: Axes, data: pd.DataFrame) -> None:
    counts = data.pivot(index="source", columns="verdict", values="claims").fillna(0)
    counts = counts.loc[data.source.unique(), [v for v in VERDICTS if v in counts]]
    for (verdict, widths), ends in zip(counts.items(), counts.cumsum(axis=1).T.values, strict=True):
        ax.barh(counts.index, widths, 0.75, ends - widths, color=VERDICTS[verdict], label=verdict)
    ax.set(xlabel="Claims tested", ylim=(len(counts) - 0.4, -0.6), xlim=(0, 1.9 * ends.max()))
    ax.tick_params(axis="y", length=0)
    ax.legend(loc="center right", handlelength=0.8, handletextpad=0.4, borderaxespad=0)
