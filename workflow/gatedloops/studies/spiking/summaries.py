"""From curves of test accuracy to a row for each run, and to tests of those rows."""

import numpy as np
import pandas as pd

from gatedloops.statistics.comparisons import compare
from gatedloops.studies.spiking.criterion import HELD_EPOCHS, Criterion

_SETUP = ["task", "rule", "size", "batch_size"]
_ARM = ["lambda", "eta", "coupled", "control", "coupling"]
Criteria = dict[str, Criterion]


def outcomes(curves: pd.DataFrame, criteria: Criteria) -> pd.DataFrame:
    """`criteria` is keyed like line_bptt. A run that never converges is censored at its end.

    `room_percent` is the share of its epochs that a run would save if steady from the first.
    """
    keys = [*_SETUP, *_ARM, "seed"]
    columns = {name: curves[name].to_numpy() for name in curves.columns.difference(keys)}
    rows = []
    groups = curves.groupby(keys, dropna=False).indices
    for key, places in sorted(groups.items(), key=lambda group: group[1][0]):
        run = {name: column[places] for name, column in columns.items()}
        rows.append(dict(zip(keys, key, strict=True)) | _measure(run, criteria["_".join(key[:2])]))
    return pd.DataFrame(rows)


def _measure(run: dict[str, np.ndarray], criterion: Criterion) -> dict[str, object]:
    trained = run["accuracy"][run["epoch"] > 0]
    judged = run["accuracy"] if criterion.counts_untrained else trained
    steady, reached = criterion.steady_at(judged.tolist()), criterion.level_at(trained.tolist())
    soonest = len(judged) - len(trained) + criterion.patience + 1
    return {
        "first_epoch_accuracy": trained[0],
        "final_accuracy": trained[-1],
        "convergence_epoch": steady or len(judged),
        "accuracy_at_convergence": judged[(steady or len(judged)) - 1],
        "converged": steady is not None,
        "room_percent": 100 * (1 - soonest / (steady or len(judged))),
        "level": criterion.level,
        "epochs_to_level": reached or max(len(trained) - HELD_EPOCHS + 1, 1),
        "reached_level": reached is not None,
        **{name: np.max(run[name]) for name in ["learning_rate"] if name in run},
        **{name: np.sum(run[name]) for name in ["skipped_updates"] if name in run},
    }


def paired(curves: pd.DataFrame, criteria: Criteria) -> pd.DataFrame:
    """With `relative_epochs`, in percent of the seed's uncoupled network, and `deviation`, the
    distance of the accuracy at convergence from its arm's median."""
    runs = outcomes(curves, criteria)
    baseline = runs.convergence_epoch.where(~runs.coupled).groupby(
        [runs[k] for k in [*_SETUP, "seed"]]
    )
    median = runs.groupby([*_SETUP, "coupling"]).accuracy_at_convergence.transform("median")
    return runs.assign(
        relative_epochs=100 * runs.convergence_epoch / baseline.transform("max"),
        deviation=(runs.accuracy_at_convergence - median).abs(),
    )


def line_tests(curves: pd.DataFrame, criteria: Criteria) -> pd.DataFrame:
    """Every coupling less the uncoupled network, with a family of tests for each measure."""
    runs = outcomes(curves, criteria)
    return pd.concat(
        _differences(runs, "ed7", _SETUP[1:], measure)
        for measure in ("convergence_epoch", "accuracy_at_convergence")
    )


def control_tests(curves: pd.DataFrame, criteria: Criteria) -> pd.DataFrame:
    """Coupled less uncoupled under each control. W = 0 is set against the published coupled arm."""
    runs = outcomes(curves, criteria).fillna({"control": "published"})
    published = runs[runs.coupled & (runs.control == "published")]
    runs = pd.concat([runs, published.assign(control="no_recurrence")])
    return pd.concat(
        _differences(runs, "spiking_controls", ["task", "rule", "control"], measure)
        for measure in ("final_accuracy", "convergence_epoch", "epochs_to_level")
    )


def _differences(runs: pd.DataFrame, figure: str, by: list[str], measure: str) -> pd.DataFrame:
    finished = {"convergence_epoch": "converged", "epochs_to_level": "reached_level"}.get(measure)
    return compare(
        runs.assign(measure=measure),
        figure,
        ["measure", *by],
        measure,
        reference="uncoupled",
        finished=finished,
        test="signed_rank",
        effect="difference",
    ).drop(columns=["support", "holds", "smallest_effect", "reason"])


def pilots(curves: pd.DataFrame) -> pd.DataFrame:
    """The mean accuracy over epochs and pilot seeds at each learning rate."""
    trained = curves[curves.epoch > 0]
    return trained.groupby(["task", "coupling", "learning_rate"], as_index=False).accuracy.mean()
