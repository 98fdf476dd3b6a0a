"""From learning curves to a row for each run."""

import numpy as np
import pandas as pd

_RUN = ["dataset", "coupling", "seed"]
_PLATEAU_EPOCHS, _BINS = 3, 100


def outcomes(learning: pd.DataFrame) -> pd.DataFrame:
    """`plateau` is the mean accuracy of the last epochs, and `decline` its gap to the best."""
    runs = learning.groupby(_RUN, sort=False, as_index=False).agg(
        plateau=("accuracy", lambda curve: curve.tail(_PLATEAU_EPOCHS).mean()),
        best_accuracy=("accuracy", "max"),
        mean_loss=("training_loss", "mean"),
        final_loss=("training_loss", "last"),
        skipped_updates=("skipped_updates", "sum"),
    )
    return runs.assign(decline=runs.best_accuracy - runs.plateau)


def binned(updates: pd.DataFrame) -> pd.DataFrame:
    """Means over at most a hundred equal stretches of training, each named by its last update."""
    last = updates["update"].max()
    width = -(-last // _BINS)
    ends = np.minimum(-(-updates["update"] // width) * width, last)
    return updates.assign(update=ends).groupby([*_RUN, "update"], sort=False, as_index=False).mean()


def gradients(updates: pd.DataFrame) -> pd.DataFrame:
    """When the recurrent gradient peaks, and its last tenth as a percentage of that peak."""
    curves = binned(updates).dropna(subset="gradient").set_index("update")
    return curves.groupby(_RUN, sort=False, as_index=False).agg(
        peak_update=("gradient", "idxmax"),
        late_percent=(
            "gradient",
            lambda g: 100 * g[g.index > 0.9 * g.index.max()].mean() / g.max(),
        ),
    )
