"""What each jitter costs, with intervals over seeds and test images."""

import pandas as pd

from gatedloops.statistics.intervals import crossed_mean
from gatedloops.studies.ping.outcomes import points

_KEYS = ["jitter", "sigma_ms", "restored", "readout"]


def answers(outcomes: pd.DataFrame) -> pd.DataFrame:
    """Each condition's accuracy, and its `effect`: that less the unchanged replay's, with the same
    kind of readout. Seeds and images are paired.
    """
    unchanged = outcomes[outcomes.jitter == "none"].groupby("readout")
    references, rows = {readout: points(own) for readout, own in unchanged}, []
    for key, own in outcomes.groupby(_KEYS, sort=False):
        change = (points(own) - references[key[-1]]).dropna()
        effect, low, high = crossed_mean(change.to_numpy(float))
        rows.append(
            dict(zip(_KEYS, key, strict=True))
            | own[["accuracy", "e_rate_hz"]].mean().to_dict()
            | {"rate_error": own.rate_error.max(), "n": len(change)}
            | {"effect": effect, "low": low, "high": high}
        )
    return pd.DataFrame(rows)
