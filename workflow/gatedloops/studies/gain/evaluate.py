"""Choosing an arm's gain and learning rate from its pilot runs."""

import numpy as np
import pandas as pd

from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Tables, Workspace

_SETTING = ["gain", "learning_rate"]


def search(run: Workspace) -> Tables:
    pilots = pd.concat(read_table(folder / "outcome.csv") for folder in run.parents.values())
    return {"grid": ranked(pilots)}


def ranked(pilots: pd.DataFrame) -> pd.DataFrame:
    """Each setting's geometric mean of the updates. The `best` has the fewest runs that did not
    converge, and then the least mean. It is `inside` if the search goes past it on every side.
    """
    grid = (
        pilots.assign(updates=np.log(pilots.updates))
        .groupby(_SETTING, as_index=False)[["updates", "converged"]]
        .mean()
    )
    best = grid.sort_values(["converged", "updates"], ascending=[False, True]).index[0]
    values = grid[_SETTING]
    inside = ((values > values.min()) & (values < values.max())).all(axis=1)
    return grid.assign(updates=np.exp(grid.updates), best=grid.index == best, inside=inside)
