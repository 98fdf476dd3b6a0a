"""Accuracies and their differences, with intervals over seeds and test images."""

import numpy as np
import pandas as pd

from gatedloops.statistics.intervals import crossed_mean

_KEYS = ["suppression", "retraining", "loop_strength"]
_MEANS = ["e_rate_hz", "spikes_per_decision", "rhythmicity", "frequency_hz"]


def answers(outcomes: pd.DataFrame) -> pd.DataFrame:
    """For each condition, its accuracy and how far that is above each reference (`versus`).

    The references are the loop under the same retraining, the condition without retraining, the
    network without suppression, and PING trained from the start. Seeds and images are paired.
    """
    groups = dict(iter(outcomes.groupby(_KEYS, sort=False)))
    correct = {key: _points(rows) for key, rows in groups.items()}
    from_start = next(key for key in groups if key[1] == "from_start")
    rows = []
    for key, own in correct.items():
        suppression, retraining, strength = key
        references = {
            "loop": ("loop", retraining, strength),
            "frozen": (suppression, "none", strength),
            "unsuppressed": ("loop", "readout" if retraining == "readout" else "none", 0),
            "from_start": from_start,
        }
        values = {"nothing": own} | {
            name: (own - correct[other]).dropna()
            for name, other in references.items()
            if other in correct and other != key
        }
        shared = dict(zip(_KEYS, key, strict=True)) | groups[key][_MEANS].mean().to_dict()
        for versus, points in values.items():
            effect, low, high = crossed_mean(points.to_numpy(float))
            estimate = {"effect": effect, "low": low, "high": high, "n": len(points)}
            rows.append(shared | {"versus": versus} | estimate)
    return pd.DataFrame(rows)


def _points(rows: pd.DataFrame) -> pd.DataFrame:
    """100 or 0, by seed and image."""
    letters = np.array([list(correct) for correct in rows.correct])
    return pd.DataFrame(100 * (letters == "y"), index=rows.seed)
