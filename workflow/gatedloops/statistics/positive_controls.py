"""The job that checks one study's positive controls."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gatedloops.errors import InputError
from gatedloops.statistics.claims import PositiveControl
from gatedloops.statistics.evidence import values_of
from gatedloops.store.tables import read_table, write_table

_COLUMNS = ["control", "shows", "summary", "value", "rule", "threshold", "n", "passed"]


def check(controls: dict[str, PositiveControl], tables: dict[str, Path], output: Path) -> None:
    write_table(_table(controls, tables), output)


def outcomes(controls: dict[str, PositiveControl], tables: dict[str, Path]) -> dict[str, bool]:
    """Whether each control that could be checked has passed."""
    known = _table(controls, tables).dropna(subset="passed")
    return dict(zip(known.control, map(bool, known.passed), strict=True))


def _table(controls: dict[str, PositiveControl], tables: dict[str, Path]) -> pd.DataFrame:
    """A control whose table or rows were not made has no `value`, and `passed` is empty."""
    read = {name: read_table(path) for name, path in tables.items()}
    return pd.DataFrame([_row(*control, read) for control in controls.items()], columns=_COLUMNS)


def _row(name: str, control: PositiveControl, tables: Mapping[str, pd.DataFrame]) -> dict[str, Any]:
    table = tables.get(control.evidence.table)
    try:
        values = np.empty(0) if table is None else values_of(control.evidence, table)
    except InputError as error:
        raise InputError(f"positive_controls.{name}: {error}") from error
    sign, rule = (1, "at least") if control.at_most is None else (-1, "at most")
    row = {"control": name, "rule": rule, "threshold": control.threshold, "n": len(values)}
    row |= control.model_dump(include={"shows", "summary"})
    if not len(values):
        return row
    at_worst = np.where(np.isnan(values), -sign * np.inf, values)
    value = float(f"{getattr(np, control.summary)(at_worst):.12g}")
    return row | {"value": value, "passed": sign * value >= sign * control.threshold}
