"""The sensitivity map, the learning rates that it gives each arm, and the trend over tasks."""

import pandas as pd
from scipy.stats import gmean

from gatedloops.statistics.comparisons import compare
from gatedloops.studies.cognitive.grid import FURTHER_RATE

OWN_BEST = "own best learning rate"


def best_rates(runs: pd.DataFrame) -> pd.DataFrame:
    """The mean updates of the pilot seeds at each rate. `best` marks the first least.

    It is `inside` if a lower and a higher rate were tried too.
    """
    arm = ["task", "coupling"]
    means = runs[runs.pilot].groupby([*arm, "learning_rate"], as_index=False).updates.mean()
    rate, tried = means.learning_rate, means.groupby(arm).learning_rate
    return means.assign(
        best=means.index.isin(means.groupby(arm).updates.idxmin()),
        inside=(rate > tried.transform("min")) & (rate < tried.transform("max")),
    )


def over_tasks(runs: pd.DataFrame) -> pd.DataFrame:
    """A seed's geometric mean over the tasks, which is censored if any of its runs is."""
    seeds = runs.groupby(["feedback_units", "seed"], as_index=False)
    return seeds.agg(updates=("updates", gmean), converged=("converged", "all"))


def sensitivity(runs: pd.DataFrame, rate_variants: list[str], published: float) -> pd.DataFrame:
    """The additive-to-multiplicative ratio for each variant and task, on the reported seeds."""
    chosen = best_rates(runs).query("best")[["task", "coupling", "learning_rate"]]
    reported = runs[~runs.pilot]
    tuned = reported[reported.variant.isin([*rate_variants, FURTHER_RATE])].merge(chosen)
    mapped = reported[reported.variant != FURTHER_RATE]
    everything = pd.concat([mapped, tuned.assign(variant=OWN_BEST)])
    return compare(everything, "sensitivity", ["variant", "task"], "updates", published)
