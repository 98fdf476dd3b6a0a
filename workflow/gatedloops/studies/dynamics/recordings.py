"""Reading a user's table of spike times. docs/recordings.md gives its format."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd

from gatedloops.errors import InputError

LABELS, NUMBERS = ["cell", "trial", "rule"], ["delay_s", "time_s"]
LONGEST_S = 600


def read_spikes(path: Path) -> pd.DataFrame:
    """A row a spike. A trial without spikes has one row, whose `time_s` is missing."""
    try:
        table = pd.read_csv(
            path,
            sep=None,
            engine="python",
            encoding="utf-8-sig",
            dtype=str,
            keep_default_na=False,
            skip_blank_lines=False,
            header=None,  # so that a row longer than the header is an error
        )
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path} cannot be read as a UTF-8 table: {error}") from error
    table = table.iloc[1:].set_axis(table.iloc[0].str.strip().str.lower().tolist(), axis=1)
    if missing := [name for name in LABELS + NUMBERS if list(table.columns).count(name) != 1]:
        raise InputError(f"{path}: the first line must name each of {', '.join(missing)} once")
    table = table[LABELS + NUMBERS].fillna("").apply(lambda column: column.str.strip())
    table = table[(table != "").any(axis=1)]
    for column in LABELS:
        _refuse(path, table[column], table[column] == "", "a label")
    table["rule"] = table.rule.str.casefold()
    for column in NUMBERS:
        numbers = pd.to_numeric(table[column], errors="coerce").astype(float)
        valid = numbers.abs() <= LONGEST_S
        valid = valid | (table[column] == "") if column == "time_s" else valid & (numbers > 0)
        _refuse(path, table[column], ~valid, f"seconds, up to {LONGEST_S}, with a decimal point")
        table[column] = numbers
    if table.empty:
        raise InputError(f"{path} has no spikes")
    return table.assign(delay=np.where(table.delay_s == table.delay_s.min(), "short", "long"))


def _refuse(path: Path, column: pd.Series, bad: pd.Series, wanted: str) -> None:
    if bad.any():
        row = bad.idxmax()
        raise InputError(
            f"{path}, line {row + 1}: {column.name} is {column[row]!r}; expected {wanted}"
        )
