"""Text in a CSV file that a spreadsheet would run as a formula gets an apostrophe before it."""

import re
from typing import Any

_FORMULA = re.compile(r"'*(?![+-](inf|\d*\.?\d*(e[+-]?\d+)?)\Z)[=+@\t\r-]")


def escaped(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unescaped(cell: Any) -> Any:
    return cell[1:] if isinstance(cell, str) and cell[:1] == "'" and _FORMULA.match(cell) else cell
