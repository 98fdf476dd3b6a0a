"""PFC's planes of colour, around the second period: the retro-cue, or the squares after a cue."""

import numpy as np
import pandas as pd

from gatedloops.analysis import subspaces
from gatedloops.store.workspace import Tables
from gatedloops.studies.pulvinar.circuit import areas
from gatedloops.studies.pulvinar.recording import TIMES_MS, Recording, window
from gatedloops.tasks.protocol import SelectionTask

PERIODS = {"before": TIMES_MS <= 0, "after": TIMES_MS >= 150}
_PAIRS = {"retro": "retro", "pro": "pro", "attention": "pro"}


def describe(recordings: dict[str, Recording], task: SelectionTask, tuned_share: float) -> Tables:
    """The cosine between two planes at each step, and their corners in each of the `PERIODS`."""
    tuned, cosines, points = _tuned(recordings["retro"], task, tuned_share), [], []
    for pair, kind in _PAIRS.items():
        means = _colour_means(recordings[kind], task, by_attention=pair == "attention")
        course = pd.DataFrame(_readings(step, tuned) for step in means)
        fit = subspaces.logistic_fit(TIMES_MS.astype(float), course.cosine.to_numpy())
        cosines.append(course.assign(pair=pair, time_ms=TIMES_MS, fit=fit))
        for period, steps in PERIODS.items():
            mean = means[steps].mean(0)
            placed = subspaces.in_three_components(mean[..., tuned]).reshape(-1, 3)
            corners = pd.DataFrame(placed, columns=["pc1", "pc2", "pc3"])
            labels = {"pair": pair, "period": period, "plane": corners.index // 4}
            points.append(corners.assign(**labels, **_readings(mean, tuned)))
    tables = {"cosines": pd.concat(cosines), "planes": pd.concat(points)}
    if not all(recording.rates.isfinite().all() for recording in recordings.values()):
        for table in tables.values():
            table[table.select_dtypes(float).columns] = np.nan
    return tables


def _readings(means: np.ndarray, tuned: np.ndarray) -> dict[str, float]:
    """`cosine` is unsigned and of the tuned units, as in the paper. `signed` is of all units, as
    in Piwek et al. 2023. For `centred`, the gap between the planes is first taken away."""
    return {
        "cosine": abs(subspaces.plane_cosine(means[..., tuned])),
        "signed": subspaces.plane_cosine(means),
        "centred": subspaces.plane_cosine(means - means.mean(1, keepdims=True)),
    }


def _pfc(recording: Recording, task: SelectionTask) -> np.ndarray:
    return (
        areas(window(recording.rates, task, "second"))["pfc"].double().nan_to_num(0, 0, 0).numpy()
    )


def _tuned(retro: Recording, task: SelectionTask, share: float) -> np.ndarray:
    """The units that most prefer the upper cue, and as many that most prefer the lower one."""
    rates, lower = _pfc(retro, task)[TIMES_MS > 0].mean(0), retro.trials.cued == 1
    order = (rates[lower].mean(0) - rates[~lower].mean(0)).argsort(stable=True)
    each = min(max(2, round(share * len(order) / 2)), len(order) // 2)
    return np.concatenate([order[:each], order[-each:]])


def _colour_means(recording: Recording, task: SelectionTask, by_attention: bool) -> np.ndarray:
    """Shaped (step, plane, colour bin, unit). The planes are of the cued colour at each place, or
    `by_attention`, of the cued and the other colour."""
    trials = recording.trials
    planes = [np.where(trials.cued == place, trials.colour() // 2, -1) for place in (0, 1)]
    planes = [trials.colour(cued) // 2 for cued in (True, False)] if by_attention else planes
    members = np.array(planes)[:, None] == np.arange(4)[:, None]
    return (members / members.sum(2, keepdims=True)) @ _pfc(recording, task)[:, None]
