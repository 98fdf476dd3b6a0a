"""Published quantities that span a family's conditions."""

import pandas as pd
from scipy import stats


def rate_by_peak(runs: pd.DataFrame) -> pd.DataFrame:
    """For each seed, the line through its E rates against their spectral peaks.

    It takes three peaks, since any two fit a line perfectly.
    """
    rows = []
    for seed, own in runs.dropna(subset="peak_hz").groupby("seed"):
        if own.peak_hz.nunique() > 2:
            line = stats.linregress(own.peak_hz, own.e_rate_hz)
            rows.append((seed, line.slope, line.intercept, line.rvalue**2))
    return pd.DataFrame(rows, columns=["seed", "slope", "intercept_hz", "r_squared"])


def extremes(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs of the conditions with the least and the most accuracy on average."""
    means = runs.groupby("condition").accuracy.mean()
    chosen = {"least": means.idxmin(), "most": means.idxmax()}
    return pd.concat(runs[runs.condition == c].assign(extreme=end) for end, c in chosen.items())
