"""Each arm against the gated one, and what predicts the time to learn."""

from typing import Any

import numpy as np
import pandas as pd

from gatedloops.statistics.effects import Effect, compare_arms
from gatedloops.studies.gain.stages import (
    ALL_TASKS,
    AS_PUBLISHED,
    GATED,
    MATCHED,
    PUBLISHED_RATE,
    SMALLEST_POINTS,
    SMALLEST_RATIO,
)

PREDICTORS = ("effective_gain", "activity", "gradient")

_RESAMPLES = 500


def answers(runs: pd.DataFrame, matched: float) -> pd.DataFrame:
    """An arm's updates over the gated arm's, by task and for a seed's geometric mean over `all`."""
    usual, gated = runs[runs.stage == PUBLISHED_RATE], runs.coupling == GATED
    stages = {
        AS_PUBLISHED: usual[usual.gain == 1],
        MATCHED: usual[usual.gain == np.where(gated[usual.index], 1, matched)],
        **dict(iter(runs.drop(usual.index).groupby("stage", sort=False))),
    }
    return pd.DataFrame(
        {"stage": stage, "task": task, "coupling": coupling}
        | _ratio(own, rows[rows.coupling == GATED])
        for stage, chosen in stages.items()
        for task, rows in pd.concat([_over_tasks(chosen), chosen]).groupby("task", sort=False)
        for coupling, own in rows[rows.coupling != GATED].groupby("coupling", sort=False)
    )


def carried_over(runs: pd.DataFrame, measure: str) -> pd.DataFrame:
    """An arm's updates over the gated arm's, or the gated arm's accuracy less its own."""
    gated, compare = runs[runs.coupling == GATED], _ratio if measure == "updates" else _difference
    arms = runs[runs.coupling != GATED].groupby(["coupling", "gain"], sort=False)
    return pd.DataFrame(
        {"coupling": coupling, "gain": gain} | compare(own, gated) for (coupling, gain), own in arms
    )


def predictors(probes: pd.DataFrame) -> pd.DataFrame:
    """The share of the variance of log updates within tasks, over all arms and gains, that each
    measure explains. Each task has its own parabola in the measure's logarithm. The rows for
    `coupling` give each arm its own mean instead. Intervals resample the seeds.

    A task is left out once one of its runs has ended, and a censored run counts at its cap.
    """
    start, rows = probes[probes.after == 0], []
    cases = [("coupling", 0, start, pd.get_dummies(start.coupling).to_numpy(float))]
    probed = probes.groupby(["task", "after"]).seed.transform("size")
    for after, then in probes[probed == probes.task.map(start.task.value_counts())].groupby(
        "after"
    ):
        for name in PREDICTORS:
            x = np.log(then[name].fillna(np.inf).clip(1e-30, 1e30).to_numpy())
            cases.append((name, after, then, np.vander(x, 3)))
    seeds, rng = start.seed.unique(), np.random.default_rng(0)
    draws = rng.multinomial(len(seeds), np.full(len(seeds), 1 / len(seeds)), _RESAMPLES)
    for name, after, then, design in cases:
        own = pd.Index(seeds).get_indexer(then.seed)
        y, tasks = np.log(then.updates.to_numpy(float)), pd.factorize(then.task)[0]
        shares = [
            _explained(design, y, tasks, counts[own]) for counts in [0 * draws[0] + 1, *draws]
        ]
        low, high = np.percentile(shares[1:], [2.5, 97.5]) if len(seeds) > 1 else (np.nan, np.nan)
        rows.append((name, after, shares[0], low, high))
    return pd.DataFrame(rows, columns=["predictor", "after", "explained", "low", "high"])


def _explained(design: np.ndarray, y: np.ndarray, tasks: np.ndarray, counts: np.ndarray) -> float:
    left = total = 0.0
    for task in np.unique(tasks):
        rows = np.repeat(np.arange(len(y)), counts * (tasks == task))
        x, own = design[rows], y[rows]
        left += np.square(own - x @ np.linalg.lstsq(x, own)[0]).sum()
        total += np.square(own - own.mean()).sum()
    return 1 - left / total if total > 1e-9 else np.nan


def _over_tasks(runs: pd.DataFrame) -> pd.DataFrame:
    """It is censored if any of its runs is."""
    by_seed = runs.assign(updates=np.log(runs.updates)).groupby(["coupling", "seed"], sort=False)
    means = by_seed.agg({"updates": "mean", "converged": "all"}).reset_index()
    return means.assign(updates=np.exp(means.updates), task=ALL_TASKS)


def _ratio(own: pd.DataFrame, gated: pd.DataFrame) -> dict[str, Any]:
    found = compare_arms(own.updates, gated.updates, own.converged, gated.converged)
    return _row(found, 1, (1 / SMALLEST_RATIO, SMALLEST_RATIO))


def _difference(own: pd.DataFrame, gated: pd.DataFrame) -> dict[str, Any]:
    found = compare_arms(gated.accuracy, own.accuracy, effect="difference")
    return _row(found, 0, (-SMALLEST_POINTS, SMALLEST_POINTS))


def _row(found: Effect, none: float, margin: tuple[float, float]) -> dict[str, Any]:
    """The arms are equivalent if the whole interval is within the margin."""
    finding = "undecided"
    if margin[0] < found.low and found.high < margin[1]:
        finding = "equivalent"
    elif found.low > none or found.high < none:
        finding = "gate ahead" if found.low > none else "gate behind"
    kept = {key: getattr(found, key) for key in ("low", "high", "bound", "n", "n_censored")}
    return {"effect": found.value, **kept, "finding": finding}
