"""Reading and writing tables."""

import io
from pathlib import Path

import pandas as pd

from gatedloops.files import replacing


def read_table(path: Path | io.StringIO) -> pd.DataFrame:
    """Only an empty cell is missing."""
    return pd.read_csv(path, keep_default_na=False, na_values=[""])


def write_table(table: pd.DataFrame, path: Path) -> None:
    with replacing(path) as temporary:
        table.to_csv(temporary, index=False)
