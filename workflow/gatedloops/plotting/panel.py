from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd

Tables = Mapping[str, pd.DataFrame]
"""What a figure's `panels` is given: its `TABLES`, and its rows of the ledger as "claims"."""


class Panel(NamedTuple):
    """`draw` is handed `data` and nothing else, so the source data is what the panel shows.

    With a `grid` of (rows, columns), it is handed an array of axes, and gives them their titles.
    With no `draw`, it takes no room, and its title is the reason that the figure gives.
    """

    title: str
    draw: Callable[[Any, pd.DataFrame], None] | None
    data: pd.DataFrame
    grid: tuple[int, int] | None = None
