"""Reading tables, and the jobs that join them."""

from pathlib import Path
from typing import Any

import pandas as pd

from gatedloops.files import replacing


def read_table(path: Path) -> pd.DataFrame:
    """Numbers come back to the last bit, and only an empty cell is missing."""
    return pd.read_csv(path, keep_default_na=False, na_values=[""])


def write_table(table: pd.DataFrame, path: Path) -> None:
    with replacing(path) as temporary:
        table.to_csv(temporary, index=False)


def join(parts: list[tuple[Path, dict[str, Any]]], output: Path) -> None:
    """Stack tables, each behind constant columns that label it. Cells are copied as they are."""
    labelled = []
    for path, labels in parts:
        table = pd.read_csv(path, dtype=str, keep_default_na=False)
        labelled.append(pd.concat([pd.DataFrame(labels, index=table.index), table], axis=1))
    write_table(pd.concat(labelled), output)
