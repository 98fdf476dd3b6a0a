"""A user's spikes, from a table or an NWB file. docs/recordings.md gives the formats."""

import re
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd

from gatedloops.analysis.histograms import MARGIN_S, in_window
from gatedloops.errors import InputError
from gatedloops.studies.dynamics import delays, nwb, spike_table
from gatedloops.studies.dynamics.columns import TrialColumns
from gatedloops.studies.dynamics.spike_table import COLUMNS, refuse

LONGEST_S = 600
_VALUE = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?)|true|false", re.IGNORECASE)
_WHOLE = re.compile(r"0|[1-9]\d{0,14}")
_MOST_MISTIMED = 0.1
"""The share of spikes from cells that seem to be on another clock, as a sparse cell may."""


def read_spikes(path: Path, columns: TrialColumns | None = None) -> pd.DataFrame:
    """A row a spike. A trial without spikes has one row, whose `time_s` is missing.

    With `columns`, the file is NWB.
    """
    table = nwb.read(path, columns) if columns else spike_table.read(path)
    seconds = f"seconds, up to {LONGEST_S}"
    refuse(path, table.delay_s, ~table.delay_s.between(0, LONGEST_S, "right"), seconds)
    cells, rules = table.cell.unique(), table.rule.unique()
    table = table[COLUMNS].assign(
        cell=table.cell.map({cell: _as_text(cell) for cell in cells}),
        rule=table.rule.map({rule: _as_text(rule.casefold().rstrip(".")) for rule in rules}),
    )
    trials = table.groupby(["rule", "trial", table.delay_s.round(6).to_numpy()], sort=False)
    try:
        table["delay_s"] = delays.nominal(trials.delay_s.first().to_numpy())[trials.ngroup()]
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
    _check_clock(path, table.reset_index(drop=True), from_onset=not columns)
    refuse(path, table.time_s, table.time_s.abs() > LONGEST_S + MARGIN_S, seconds)
    kind = np.where(table.delay_s == table.delay_s.min(), "short", "long")
    return table.assign(delay=kind).reset_index(drop=True)


def _as_text(label: str) -> str:
    """A label such as 1.10 or 07 gains a #, or a reader of the results would make it 1.1 or 7."""
    label = unicodedata.normalize("NFKC", label)
    return f"#{label}" if _VALUE.fullmatch(label) and not _WHOLE.fullmatch(label) else label


def _check_clock(path: Path, table: pd.DataFrame, from_onset: bool) -> None:
    """On the recording's clock, a cell's spikes spread over at least the sum of its delays."""
    near = in_window(table.time_s.to_numpy(), table.delay_s.to_numpy())
    if table.time_s.isna().all() and from_onset:
        raise InputError(f"{path} has no spikes")
    trials = table.assign(near=near).groupby(["cell", "rule", "trial", "delay_s"])
    by_trial = trials.agg(near=("near", "any"), spikes=("time_s", "count")).reset_index()
    cells, times = by_trial.groupby("cell"), table.groupby("cell").time_s
    missed = 2 * cells.near.sum() <= (by_trial.spikes > 0).groupby(by_trial.cell).sum()
    spread = times.max() - times.min() > cells.delay_s.sum() - cells.delay_s.max()
    mistimed = times.count()[missed & spread].sum()
    if not near.any() or mistimed > _MOST_MISTIMED * table.time_s.count():
        where = "in most trials, " if near.any() else ""
        cure = (
            "time_s must be in seconds from the start of the trial's delay, not"
            if from_onset
            else "the units and the trials must both be in seconds"
        )
        raise InputError(
            f"{path}: {where}no spike lies within {MARGIN_S} s of its delay; "
            f"{cure} on the recording's clock"
        )
