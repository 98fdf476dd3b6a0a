"""Reading and writing tables."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from gatedloops.files import write_text
from gatedloops.store.cells import escaped, unescaped


def read_table(path: Path | io.StringIO) -> pd.DataFrame:
    """Only an empty cell is missing. A column has one type, however long the table is."""
    table = pd.read_csv(path, keep_default_na=False, na_values=[""], low_memory=False)
    return _with_text(table, unescaped)


def write_table(table: pd.DataFrame, path: Path) -> None:
    write_text(path, as_text(table))


def as_text(table: pd.DataFrame) -> str:
    return _with_text(table, escaped).to_csv(index=False)


def _with_text(table: pd.DataFrame, convert: Callable[[Any], Any]) -> pd.DataFrame:
    table = table.rename(columns=convert)
    for name, column in table.select_dtypes(exclude=["number", "bool"]).items():
        texts = {cell for cell in column.to_numpy() if isinstance(cell, str)}
        if any(convert(text) != text for text in texts):
            table[name] = column.map(convert)
    return table
