"""Reading a table of spike times from text."""

import csv
import itertools
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from gatedloops.errors import InputError

LABELS, NUMBERS = ["cell", "trial", "rule"], ["delay_s", "time_s"]
COLUMNS = LABELS + NUMBERS

_SEPARATORS, _LAST_HEADER_LINE = ",;\t| ", 100
_HEADINGS = (COLUMNS, ["", "", "", "s", "s"])
"""A repeated header, as in joined files, and a row of units."""
_NO_SPIKE = ["", "na", "n/a", "#n/a", "nan", "null", "none"]


def read(path: Path) -> pd.DataFrame:
    """Indexed by line."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            table = pd.DataFrame(_rows(file), columns=["line", *COLUMNS]).set_index("line")
    except UnicodeError as error:
        raise InputError(f"{path} cannot be read: save it as CSV in UTF-8") from error
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from error
    if table.empty:
        raise InputError(f"{path} has no spikes")
    for column in LABELS:
        refuse(path, table[column], table[column] == "", "a label")
    for column in NUMBERS:
        plain = table[column].map(_as_number)
        numbers = pd.to_numeric(plain, errors="coerce").astype(float)
        absent = plain.str.lower().isin(_NO_SPIKE if column == "time_s" else [])
        refuse(path, table[column], ~(np.isfinite(numbers) | absent), "seconds, as a plain number")
        table[column] = numbers
    return table


def refuse(path: Path, column: pd.Series, bad: pd.Series, wanted: str) -> None:
    """The name of the index says what its numbers count."""
    if bad.any():
        row = bad.argmax()
        place, value = f"{column.index.name} {column.index[row]}", column.iloc[[row]].item()
        raise InputError(f"{path}, {place}: {column.name} is {value!r:.60}; expected {wanted}")


def _as_number(text: str) -> str:
    """No number of seconds here reaches a thousand, so a comma can only be the decimal mark."""
    plain = unicodedata.normalize("NFKC", text).replace(",", ".").replace("−", "-")
    return plain.removesuffix("s").rstrip() or plain


def _rows(file: TextIO) -> Iterator[tuple[int | str, ...]]:
    above, separator, names = _header(file)
    places, width = [names.index(name) for name in COLUMNS], len(names)
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for fields in reader:
            if any(map(str.strip, fields[width:])):
                raise csv.Error(f"it has {len(fields)} fields, and the header has {width}")
            fields += [""] * (width - len(fields))
            row = [fields[place].strip() for place in places]
            is_heading = not row[-1][-1:].isdigit() and list(map(_name, row)) in _HEADINGS
            if any(row) and not is_heading:
                yield line, *row
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line} cannot be read: {error}") from error


def _header(file: TextIO) -> tuple[int, str, list[str]]:
    """Its line's number, the separator and the names. A title or notes may come before it."""
    fewest = COLUMNS
    for number, line in enumerate(itertools.islice(file, _LAST_HEADER_LINE), 1):
        for separator in _SEPARATORS:
            fields = next(csv.reader([line.rstrip()], delimiter=separator, skipinitialspace=True))
            names = list(map(_name, fields))
            if not (wrong := [name for name in COLUMNS if names.count(name) != 1]):
                return number, separator, names
            fewest = min(fewest, wrong, key=len)
    raise ValueError(f"a header line must name each of {', '.join(fewest)} once")


def _name(field: str) -> str:
    """`Time (s)` is `time_s`."""
    return "_".join(re.findall(r"[^\W_]+", field.lower()))
