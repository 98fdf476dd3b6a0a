"""The sensitivity map, and the learning rates that it gives each arm."""

import pandas as pd

from gatedloops.statistics.comparisons import compare

OWN_BEST = "own best learning rate"


def best_rates(runs: pd.DataFrame) -> pd.DataFrame:
    """The mean updates of the pilot seeds at each rate. `best` marks the first least."""
    arm = ["task", "coupling"]
    means = runs[runs.pilot].groupby([*arm, "learning_rate"], as_index=False).updates.mean()
    return means.assign(best=means.index.isin(means.groupby(arm).updates.idxmin()))


def sensitivity(runs: pd.DataFrame, rate_variants: list[str], published: float) -> pd.DataFrame:
    """The additive-to-multiplicative ratio for each variant and task, on the reported seeds."""
    chosen = best_rates(runs).query("best")[["task", "coupling", "learning_rate"]]
    reported = runs[~runs.pilot]
    tuned = reported[reported.variant.isin(rate_variants)].merge(chosen).assign(variant=OWN_BEST)
    everything = pd.concat([reported, tuned])
    return compare(everything, "sensitivity", ["variant", "task"], "updates", published)
