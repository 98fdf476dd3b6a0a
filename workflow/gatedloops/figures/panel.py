from collections.abc import Callable, Mapping
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

Tables = Mapping[str, pd.DataFrame]
"""What a figure's `panels` is given: its `TABLES`, and its rows of the ledger as "claims"."""


class Panel(NamedTuple):
    """`draw` is handed `data` and nothing else, so the source data is what the panel shows."""

    title: str
    draw: Callable[[Axes, pd.DataFrame], None]
    data: pd.DataFrame
