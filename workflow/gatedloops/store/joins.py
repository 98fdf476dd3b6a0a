"""The jobs that make one table of many."""

import csv
import io
from pathlib import Path
from typing import Any

from gatedloops.files import write_text
from gatedloops.store.calls import call

Parts = list[tuple[Path, dict[str, Any]]]


def join(parts: Parts, output: Path, columns: list[str] | None = None) -> None:
    """Stack tables, each behind constant columns that label it. Cells are copied as they are."""
    write_text(output, _stack(parts, columns))


def summarise(
    parts: Parts, output: Path, function: str, code: str, settings: dict[str, Any]
) -> None:
    """Write what `function` makes of the stacked tables."""
    from gatedloops.store.tables import read_table, write_table  # a plain join needs no pandas

    write_table(call(function, code, read_table(io.StringIO(_stack(parts))), **settings), output)


def _stack(parts: Parts, columns: list[str] | None = None) -> str:
    """With the csv module, which reads thousands of small files far sooner than pandas."""
    rows, found = [], dict[str, None]()
    for path, labels in parts:
        with path.open(encoding="utf-8", newline="") as file:
            reader = csv.DictReader(file)
            rows += [labels | row for row in reader]
            found |= dict.fromkeys([*labels, *(reader.fieldnames or [])])
    text = io.StringIO()
    writer = csv.DictWriter(
        text, columns or list(found), extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
