"""Which test images a network gets right, as a letter each, so that differences can pair them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def letters(choices: ArrayLike, labels: np.ndarray) -> str:
    """The column `correct`."""
    return "".join(np.where(np.asarray(choices) == labels, "y", "n"))


def with_and_without_letters(rows: Iterable[dict[str, Any]]) -> dict[str, pd.DataFrame]:
    outcomes = pd.DataFrame(rows)
    return {"outcomes": outcomes, "scores": outcomes.drop(columns="correct")}


def points(rows: pd.DataFrame) -> pd.DataFrame:
    """100 or 0, by seed and image."""
    marks = np.array([list(correct) for correct in rows.correct])
    return pd.DataFrame(100 * (marks == "y"), index=rows.seed)
