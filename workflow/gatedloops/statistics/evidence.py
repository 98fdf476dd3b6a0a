"""Finding a claim's samples in a table, and measuring them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from gatedloops.errors import InputError
from gatedloops.statistics import intervals, tests
from gatedloops.statistics.claims import Claim, Evidence, Selection
from gatedloops.statistics.intervals import Estimate


class Finding(NamedTuple):
    """`n` is that of the smaller arm. Seeds whose measure is undefined are not counted."""

    estimate: Estimate
    method: str
    n: int
    n_censored: int = 0
    mostly_censored: bool = False
    result: tests.Result | None = None


def examine(claim: Claim, table: pd.DataFrame) -> Finding | None:
    """None if the table lacks the claim's conditions."""
    evidence = claim.evidence
    assert evidence is not None
    arms = [_arm(table, evidence, selection) for selection in evidence.arms]
    if any(arm.empty for arm in arms):
        return None
    arms = [arm.dropna() for arm in arms]
    paired = claim.test != "rank_sum"
    if paired and evidence.versus:
        shared = arms[0].index.intersection(arms[1].index)
        arms = [arm.loc[shared] for arm in arms]
    if not (n := min(map(len, arms))):
        return Finding(Estimate(np.nan), "", 0)
    samples = [arm.value.to_numpy(float) for arm in arms]
    if evidence.against:
        samples.append(arms[0].against.to_numpy(float))
    estimate, method = _estimate(claim, samples, paired)
    if not paired:
        samples = [np.where(arm.censored, np.inf, arm.value) for arm in arms]
    return Finding(
        estimate,
        claim.test or method,
        n,
        n_censored=sum(int(arm.censored.sum()) for arm in arms),
        mostly_censored=all(arm.censored.mean() > 0.5 for arm in arms),
        result=getattr(tests, claim.test)(*samples) if claim.test else None,
    )


def _estimate(claim: Claim, samples: list[tests.Floats], paired: bool) -> tuple[Estimate, str]:
    if claim.test == "spearman":
        return intervals.bootstrap(intervals.rank_correlation, *samples, paired=True), "bootstrap"
    if claim.effect == "ratio":
        return intervals.bootstrap(intervals.ratio_of_means, *samples, paired=paired), "bootstrap"
    if not paired:
        return intervals.bootstrap(intervals.difference_of_means, *samples), "bootstrap"
    values = samples[0] - samples[1] if len(samples) == 2 else samples[0]
    if claim.summary == "median":
        return intervals.bootstrap(np.median, values), "median_bootstrap"
    return intervals.mean(values), "mean_t_interval"


def _arm(table: pd.DataFrame, evidence: Evidence, selection: Selection) -> pd.DataFrame:
    named = {evidence.measure, evidence.against, evidence.finished, evidence.unit, *selection} - {
        None
    }
    if unknown := named - set(table.columns):
        raise InputError(f"{evidence.table} has no column {', '.join(sorted(map(str, unknown)))}")
    rows = table
    for column, wanted in selection.items():
        rows = rows[rows[column] == wanted]
    if rows[evidence.unit].duplicated().any() and not evidence.against:
        raise InputError(
            f"{selection} matches several rows of one {evidence.unit} in {evidence.table}"
        )
    rows = rows.set_index(evidence.unit)
    return pd.DataFrame(
        {
            "value": rows[evidence.measure],
            "against": rows[evidence.against] if evidence.against else 0,
            "censored": ~rows[evidence.finished].astype(bool) if evidence.finished else False,
        }
    )
