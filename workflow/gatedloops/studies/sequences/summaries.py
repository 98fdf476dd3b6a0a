"""From learning curves to a row for each run."""

import numpy as np
import pandas as pd

from gatedloops.statistics.comparisons import compare

_RUN = ["dataset", "coupling", "seed"]
_PLATEAU_EPOCHS, _BINS = 3, 100
_PLANTED_FALL = 2
"""Points of accuracy."""


def outcomes(learning: pd.DataFrame) -> pd.DataFrame:
    """`plateau` is the mean accuracy of the last epochs, and `decline` its gap to the best.

    `late_gain` is the accuracy in the last quarter of the epochs less that in the quarter before.
    """
    runs = learning.groupby(_RUN, sort=False, as_index=False).agg(
        plateau=("accuracy", lambda curve: curve.tail(_PLATEAU_EPOCHS).mean()),
        best_accuracy=("accuracy", "max"),
        late_gain=("accuracy", _late_gain),
        mean_loss=("training_loss", "mean"),
        final_loss=("training_loss", "last"),
        skipped_updates=("skipped_updates", "sum"),
    )
    return runs.assign(decline=runs.best_accuracy - runs.plateau)


def _late_gain(curve: pd.Series) -> float:
    quarter = -(-len(curve) // 4)
    return float(curve.iloc[-quarter:].mean() - curve.iloc[-2 * quarter : -quarter].mean())


def variant_tests(learning: pd.DataFrame) -> pd.DataFrame:
    """Self-gated less vanilla, in each of the measures that the claims on TREC-6 read."""
    measures = outcomes(learning).melt(_RUN, ["plateau", "decline", "mean_loss"], "measure")
    return compare(
        measures,
        "sequences_variant",
        ["measure"],
        "value",
        reference="vanilla",
        finished=None,
        effect="difference",
    ).drop(columns=["support", "holds", "smallest_effect", "reason"])


def binned(updates: pd.DataFrame) -> pd.DataFrame:
    """Means over at most a hundred equal stretches of training, each named by its last update."""
    last = updates["update"].max()
    width = -(-last // _BINS)
    ends = np.minimum(-(-updates["update"] // width) * width, last)
    return updates.assign(update=ends).groupby([*_RUN, "update"], sort=False, as_index=False).mean()


def gradients(updates: pd.DataFrame) -> pd.DataFrame:
    """When the recurrent gradient peaks, and its last tenth as a percentage of that peak."""
    curves = binned(updates).dropna(subset="gradient").set_index("update")
    return curves.groupby(_RUN, sort=False, as_index=False).agg(
        peak_update=("gradient", "idxmax"),
        late_percent=(
            "gradient",
            lambda g: 100 * g[g.index > 0.9 * g.index.max()].mean() / g.max(),
        ),
    )


def planted_outcomes(learning: pd.DataFrame) -> pd.DataFrame:
    """The vanilla runs, and copies whose loss falls twice as fast and whose accuracy then drops."""
    real = learning[learning.coupling == "vanilla"]
    runs = real.groupby(_RUN)
    is_late = runs.cumcount(ascending=False) < _PLATEAU_EPOCHS
    planted = real.assign(
        coupling="planted",
        training_loss=runs.training_loss.transform(_hurried),
        accuracy=real.accuracy - _PLANTED_FALL * is_late,
    )
    return outcomes(pd.concat([real, planted], ignore_index=True))


def planted_gradients(updates: pd.DataFrame) -> pd.DataFrame:
    """The vanilla runs, and copies whose gradient runs twice as fast and fades to half."""
    real = updates[updates.coupling == "vanilla"]
    fading = 1 - real["update"] / real["update"].max() / 2
    gradient = real.groupby(_RUN).gradient.transform(_hurried) * fading
    planted = real.assign(coupling="planted", gradient=gradient)
    return gradients(pd.concat([real, planted], ignore_index=True))


def _hurried(curve: pd.Series) -> np.ndarray:
    """Every second value, and then the last tenth over and over."""
    values = curve.to_numpy()
    return np.append(
        values[1::2], np.resize(values[int(0.9 * len(values)) :], -(-len(values) // 2))
    )
