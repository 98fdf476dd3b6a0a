"""From windows of rewarded trials to convergence, switch latency and stability."""

import numpy as np
import pandas as pd

from gatedloops.analysis.streaks import first_held

_RUN = ["task", "probability", "batch_size", "coupling", "seed"]


def switches(windows: pd.DataFrame, level: float, held: int) -> pd.DataFrame:
    """`latency` is the trials from the switch until `held` windows in a row are `level` % correct.

    A network that never learned the first rule has none. `fall` is what the switch cost at once.
    """
    rows = []
    for key, run in windows.groupby(_RUN, sort=False):
        before, after = run[run.block == 0], run[run.block == 1]
        start, converged = first_held(before.done.to_numpy(), held)
        row = {
            "updates": before.updates.iloc[start],
            "trials": before.episodes.iloc[start],
            "converged": converged,
            "learned_percent": 100 * converged,
            "latency": np.nan,
            "switched": False,
            "fall": np.nan,
            "chose_after_switch": after.chose.mean(),
            "skipped_updates": run.skipped_updates.sum(),
        }
        if len(after):
            start, row["switched"] = first_held(after.success.to_numpy() >= level, held)
            row["latency"] = after.episodes.iloc[start]
            row["fall"] = before.success.iloc[-1] - after.success.iloc[0]
        rows.append(dict(zip(_RUN, key, strict=True)) | row)
    return pd.DataFrame(rows)


def around_switch(windows: pd.DataFrame) -> pd.DataFrame:
    """`trial` counts from the switch. Go/NoGo's two responses are both choices."""
    runs = [windows[key] for key in _RUN]
    before = windows.episodes.where(windows.block == 0).groupby(runs).transform("max")
    given_choice = (100 * windows.rewarded_choice / windows.chose).where(windows.chose > 0)
    curves = windows[[*_RUN, "chose", "success"]].assign(
        trial=(windows.episodes - before * (windows.block == 0)).astype(int),
        reward_given_choice=given_choice.where(windows.task != "go_nogo", windows.rewarded),
    )
    return curves[windows.block.groupby(runs).transform("max") == 1]


def stability(windows: pd.DataFrame) -> pd.DataFrame:
    """The mean and SD of the share of trials with a choice, over the later half of the windows.

    `planted_sd` is that SD had the network withheld a fifth of its choices in every other window.
    """
    late = windows[windows.updates > windows.updates.max() / 2]
    late = late.assign(planted=late.chose * (1 - late.groupby(_RUN).cumcount() % 2 / 5))
    return late.groupby(_RUN, sort=False, as_index=False).agg(
        chose=("chose", "mean"),
        chose_sd=("chose", "std"),
        planted_sd=("planted", "std"),
        success=("success", "mean"),
    )
