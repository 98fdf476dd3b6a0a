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
    """Each setting's geometric mean of the updates, in which a censored run counts twice its cap.

    The `best` has the least. A setting is `inside` if the search goes past it on every side.
    """
    logs = pilots.assign(updates=np.log(pilots.updates.where(pilots.converged, 2 * pilots.updates)))
    grid = logs.groupby(_SETTING, as_index=False)[["updates", "converged"]].mean()
    values, best = grid[_SETTING], grid.index == grid.updates.idxmin()
    inside = ((values > values.min()) & (values < values.max())).all(axis=1)
    return grid.assign(updates=np.exp(grid.updates), best=best, inside=inside)
