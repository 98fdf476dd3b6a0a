"""Tables and measures of spikes, which are 0/1 values shaped (step, cell)."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Spikes = NDArray[np.bool_]


def raster_table(e: Spikes, i: Spikes, dt_ms: float) -> pd.DataFrame:
    """A row a spike, with the I cells numbered after the E cells.

    The first row has no population: it is the raster's far corner, so a silent one keeps its size.
    """
    step, cell = np.nonzero(np.hstack([e, i]))
    return pd.DataFrame(
        {
            "population": ["", *np.where(cell < e.shape[1], "E", "I")],
            "time_ms": (np.append(len(e), step) * dt_ms).round(6),
            "cell": np.append(e.shape[1] + i.shape[1], cell),
        }
    )


def sampled_raster(e: Spikes, i: Spikes, dt_ms: float, shown: tuple[int, int]) -> pd.DataFrame:
    """The raster of a fixed sample of E and I cells, with the mean rates of all cells."""
    rng, seconds = np.random.default_rng(0), len(e) * dt_ms / 1000
    e_cells, i_cells = (
        np.sort(rng.choice(spikes.shape[1], min(count, spikes.shape[1]), replace=False))
        for spikes, count in zip((e, i), shown, strict=True)
    )
    return raster_table(e[:, e_cells], i[:, i_cells], dt_ms).assign(
        e_rate_hz=e.sum(0).mean() / seconds, i_rate_hz=i.sum(0).mean() / seconds
    )


def grouping(spikes: Spikes, bin_steps: int) -> float:
    """How much more often than by chance two different cells fire in the same bin.

    It is 0 for independent cells at any rate. If all spikes fall in a fraction f of the bins, it
    is about 1 / f - 1. It says nothing of rhythm.
    """
    bins = len(spikes) // bin_steps
    counts = spikes[: bins * bin_steps].reshape(bins, bin_steps, spikes.shape[1]).sum(1)
    together = (counts.sum(1) ** 2 - (counts**2).sum(1)).sum()
    by_chance = counts.sum() ** 2 - (counts.sum(0) ** 2).sum()
    return float(bins * together / by_chance - 1) if by_chance else np.nan
