"""Accuracies and their differences, with intervals over seeds and test images."""

import pandas as pd

from gatedloops.statistics.intervals import crossed_mean
from gatedloops.studies.ping.outcomes import points

_KEYS = ["suppression", "retraining", "loop_strength"]
_MEANS = ["e_rate_hz", "spikes_per_decision", "rhythmicity", "frequency_hz"]


def answers(outcomes: pd.DataFrame) -> pd.DataFrame:
    """For each condition, its accuracy and how far that is above each reference (`versus`).

    The references are the loop under the same retraining, the condition without retraining, the
    network without suppression, and PING trained from the start. Seeds and images are paired.
    """
    groups = dict(iter(outcomes.groupby(_KEYS, sort=False)))
    correct = {key: points(rows) for key, rows in groups.items()}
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
        for versus, paired in values.items():
            effect, low, high = crossed_mean(paired.to_numpy(float))
            estimate = {"effect": effect, "low": low, "high": high, "n": len(paired)}
            rows.append(shared | {"versus": versus} | estimate)
    return pd.DataFrame(rows)


def matches(scores: pd.DataFrame) -> pd.DataFrame:
    """How far each control's E rate is from the loop's on the test images, in percent of that."""
    keys, is_loop = ["seed", "loop_strength"], scores.suppression == "loop"
    loop = scores.loc[is_loop, [*keys, "e_rate_hz"]].rename(columns={"e_rate_hz": "loop_hz"})
    rates = scores.loc[~is_loop, ["suppression", *keys, "e_rate_hz"]].merge(loop, on=keys)
    return rates.assign(mismatch_percent=100 * (rates.e_rate_hz / rates.loop_hz - 1).abs())
