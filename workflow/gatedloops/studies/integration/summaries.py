"""Tables that need all the networks at once."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from gatedloops.analysis.trajectories import project
from gatedloops.statistics.claims import LABELS, Claim, Evidence
from gatedloops.statistics.ledger import Case, assess


def with_deviations(delays: pd.DataFrame) -> pd.DataFrame:
    """Add each accuracy's distance from its arm's median, by which spreads are compared."""
    medians = delays.groupby(["coupling", "pause", "delay"]).accuracy.transform("median")
    return delays.assign(deviation=(delays.accuracy - medians).abs())


def embed(features: pd.DataFrame, components: int, perplexity: float) -> pd.DataFrame:
    """t-SNE of the leading components, and whether nearest neighbours share a coupling.

    `own_neighbour_percent` is the mean of that over a seed's two networks. It is found among the
    components, not in the embedding.
    """
    from sklearn.manifold import TSNE

    wide = features.pivot(index=["coupling", "seed"], columns="feature", values="value")
    points, table = project(wide.to_numpy(), components), wide.index.to_frame(index=False)
    tsne = TSNE(perplexity=min(perplexity, len(points) - 1), method="exact", random_state=0)
    table[["x", "y"]] = tsne.fit_transform(points)
    nearest = (cdist(points, points) + np.diag(np.full(len(points), np.inf))).argmin(1)
    own = 100 * (table.coupling == table.coupling.to_numpy()[nearest])
    return table.assign(own_neighbour_percent=own.groupby(table.seed).transform("mean"))


def correlations_within(internals: pd.DataFrame) -> pd.DataFrame:
    """ED 2b and 2d within each coupling, since pooling two groups can make a correlation alone."""
    cases, keys = {}, []
    for coupling in internals.coupling.unique():
        for against in ("drive_variance", "exponent"):
            where = {"variant": "primary", "coupling": coupling}
            evidence = Evidence(
                table="integration/internals", measure="accuracy", where=where, against=against
            )
            claim = Claim(
                figure="ed2",
                statement="",
                kind="comparison",
                test="spearman",
                direction="less",
                evidence=evidence,
            )
            cases[f"ed2/{coupling}/{against}"] = Case(claim)
            keys.append({"coupling": coupling, "against": against})
    ledger = assess(cases, dict.fromkeys(cases, internals)).drop(
        columns=["verdict", "reason", *LABELS]
    )
    return pd.concat([pd.DataFrame(keys), ledger], axis=1)
