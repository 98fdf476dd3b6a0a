"""How an area's cells are tuned to position."""

import numpy as np
import pandas as pd

from gatedloops.analysis import maps
from gatedloops.studies.navigation.recording import Explored


def live_cells(fields: np.ndarray) -> np.ndarray:
    """Those whose peak is at least a tenth of a strong cell's."""
    peaks = np.nanmax(fields, (1, 2))
    return peaks >= 0.1 * np.median(peaks[peaks >= min(peaks.mean(), peaks.max())])


def describe(explored: Explored, area: str, rng: np.random.Generator) -> pd.DataFrame:
    """The live cells' mean scores, and the `percent` that pass 95 % of the shuffles."""
    fields = explored.maps(area)
    live = live_cells(fields)
    mixed = explored._replace(positions=rng.permutation(explored.positions)).maps(area)
    scores = {
        "grid": [
            maps.grid_scores(m[live]) for m in (fields, maps.without_orientation(fields, rng))
        ],
        "information": [maps.spatial_information(m[live]) for m in (fields, mixed)],
    }
    rows = [
        (area, measure, kind, values.mean(), 100 * np.mean(values > np.quantile(pair[1], 0.95)))
        for measure, pair in scores.items()
        for kind, values in zip(("observed", "shuffled"), pair, strict=True)
    ]
    return pd.DataFrame(rows, columns=["area", "measure", "kind", "score", "percent"])
