"""From the entorhinal-hippocampal circuit's curves and paths to a row for each run."""

from typing import Any

import pandas as pd

from gatedloops.analysis.streaks import first_held

_RUN = ["variant", "coupling", "seed"]


def outcomes(learning: pd.DataFrame, goal: dict[str, Any]) -> pd.DataFrame:
    """A run converges when its error is within the goal's for its checks in a row."""
    rows = []
    for key, run in learning.groupby(_RUN, sort=False):
        start, converged = first_held(run.error_cm <= goal["error_cm"], goal["held_checks"])
        rows.append(
            dict(zip(_RUN, key, strict=True))
            | {"updates": run.updates.iloc[start], "converged": converged}
            | dict(run[["error_cm", "baseline_cm", "ec_recurrence"]].iloc[-1])
            | {"skipped_updates": run.skipped_updates.sum()}
        )
    return pd.DataFrame(rows)


def stability(errors: pd.DataFrame) -> pd.DataFrame:
    means = errors.groupby(["area", "seed"], sort=False, as_index=False)[
        ["usual", "perturbed"]
    ].mean()
    return means.assign(change_cm=means.perturbed - means.usual)
