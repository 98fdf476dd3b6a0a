"""From windows of rewarded trials to convergence, switch latency and stability."""

import pandas as pd

_RUN = ["task", "probability", "batch_size", "coupling", "seed"]


def switches(windows: pd.DataFrame, level: float, most_trials: int) -> pd.DataFrame:
    """`latency` is the trials from the switch until a window is `level` % correct.

    A run that never gets there, or never learned the first rule, is censored at `most_trials`.
    """
    rows = []
    for key, run in windows.groupby(_RUN, sort=False):
        learned, after = run[run.block == 0].iloc[-1], run[run.block == 1]
        reached = after.episodes[after.success >= level]
        outcome = {
            "updates": learned.updates,
            "trials": learned.episodes,
            "converged": learned.done,
            "learned_percent": 100 * learned.done,
            "latency": reached.iloc[0] if len(reached) else max([most_trials, *after.episodes]),
            "switched": len(reached) > 0,
            "chose_after_switch": after.chose.mean(),
            "skipped_updates": run.skipped_updates.sum(),
        }
        rows.append(dict(zip(_RUN, key, strict=True)) | outcome)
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
    """The mean and SD of the share of trials with a choice, over the later half of the windows."""
    late = windows[windows.updates > windows.updates.max() / 2].groupby(
        _RUN, sort=False, as_index=False
    )
    return late.agg(chose=("chose", "mean"), chose_sd=("chose", "std"), success=("success", "mean"))
