"""What a study's function is handed for one run."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

Tables = dict[str, pd.DataFrame]
"""What it returns: tables by name."""


class Workspace(NamedTuple):
    """`folder` outlasts an interruption, and becomes the stored run when the function returns.

    Files in it whose names start with a dot are then deleted.
    """

    seed: int
    folder: Path
    parents: Mapping[str, Path]
    datasets: Mapping[str, Path]
