"""From the entorhinal-hippocampal circuit's curves and paths to a row for each run."""

import pandas as pd

_RUN = ["variant", "coupling", "seed"]


def outcomes(learning: pd.DataFrame, share: float) -> pd.DataFrame:
    """A run converges when its error falls to this `share` of that of staying at the start."""
    learning = learning.assign(converged=learning.error_cm <= share * learning.baseline_cm)
    runs = learning.groupby(_RUN, sort=False)
    ends = runs.agg(
        last=("updates", "max"),
        converged=("converged", "any"),
        error_cm=("error_cm", "last"),
        baseline_cm=("baseline_cm", "last"),
        skipped_updates=("skipped_updates", "sum"),
    )
    first = learning[learning.converged].groupby(_RUN).updates.min()
    ends.insert(0, "updates", first.reindex(ends.index).fillna(ends.pop("last")).astype(int))
    return ends.reset_index()


def stability(errors: pd.DataFrame) -> pd.DataFrame:
    means = errors.groupby(["area", "seed"], sort=False, as_index=False)[
        ["usual", "perturbed"]
    ].mean()
    return means.assign(change_cm=means.perturbed - means.usual)
