"""From time courses in the three-area circuit to one value a seed."""

import numpy as np
import pandas as pd


def after_cue(decoding: pd.DataFrame) -> pd.DataFrame:
    """Mean accuracy while the cue is on, which is higher for an earlier rise.

    `test` is "within" for retro-cue trials alone, and "across" for both directions of transfer.
    "before" is retro-cue trials before the cue, when the decoder must be at chance.
    """
    within = (decoding.trained == "retro") & (decoding.tested == "retro")
    across, cued = decoding.trained != decoding.tested, decoding.time_ms > 0
    test = np.select([within & cued, across & cued, within], ["within", "across", "before"], "")
    rows = decoding.assign(test=test)[test != ""]
    keys = ["variant", "pulvinar", "area", "test", "seed"]
    return rows.groupby(keys, sort=False, as_index=False).accuracy.mean()


def plane_cosines(planes: pd.DataFrame) -> pd.DataFrame:
    """`rise` is from before to after."""
    rows = planes.drop_duplicates(["coupling", "pair", "period", "seed"]).drop(
        columns=["pc1", "pc2", "pc3", "plane"]
    )
    return rows.assign(rise=rows.groupby(["coupling", "pair", "seed"]).cosine.diff())


def gate_periods(gate: pd.DataFrame) -> pd.DataFrame:
    rows = gate.assign(period=np.where(gate.time_ms > 0, "after", "before"))
    return rows.groupby(["period", "seed"], sort=False, as_index=False).strength.mean()
