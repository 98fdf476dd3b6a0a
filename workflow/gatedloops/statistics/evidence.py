"""Finding a claim's samples in a table, and measuring them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from gatedloops.errors import InputError
from gatedloops.statistics import labels
from gatedloops.statistics.claims import Claim, Evidence, Selection, described
from gatedloops.statistics.effects import Effect, compare_arms, share_of_seeds, summarise_arm


class Finding(NamedTuple):
    """`mostly_lost` if the effect rests on fewer than half of an arm's seeds."""

    effect: Effect
    mostly_lost: bool


def examine(claim: Claim, table: pd.DataFrame) -> Finding | str:
    """If the table lacks one of the claim's conditions, says which."""
    evidence = claim.evidence
    assert evidence is not None
    _check_columns(table, evidence)
    arms = [_arm(table, evidence, selection) for selection in evidence.arms]
    for arm, selection in zip(arms, evidence.arms, strict=True):
        if arm.empty:
            return f"{evidence.table} has no run with {described(selection) or 'a result'}."
    sizes = list(map(len, arms))
    if evidence.versus and claim.test != "rank_sum":
        arms = list(arms[0].align(arms[1], axis=0))
    effect = _effect(claim, evidence, arms)
    if claim.test == "rank_sum":
        return Finding(effect, any(arm.value.isna().mean() > 0.5 for arm in arms))
    return Finding(effect, effect.n < min(sizes) / 2)


def values_of(evidence: Evidence, table: pd.DataFrame) -> np.ndarray:
    """The measure in every selected row, or with `versus` each unit's difference between arms."""
    if not evidence.versus:
        table = table.assign(**{evidence.unit: range(len(table))})
    _check_columns(table, evidence)
    arms = [_arm(table, evidence, selection).value for selection in evidence.arms]
    if any(arm.empty for arm in arms):
        return np.empty(0)
    return (arms[0] - arms[1] if evidence.versus else arms[0]).to_numpy()


def _effect(claim: Claim, evidence: Evidence, arms: list[pd.DataFrame]) -> Effect:
    finished = [arm.finished == 1 if evidence.finished else None for arm in arms]
    first, summary = arms[0].value, claim.summary or "mean"
    if claim.kind == "occurrence":
        return share_of_seeds(first)
    if evidence.against:
        return compare_arms(first, arms[0].against, finished[0], method="spearman")
    if not evidence.versus:
        return summarise_arm(first, finished[0], summary=summary)
    method = claim.test or summary
    return compare_arms(first, arms[1].value, *finished, method=method, effect=claim.effect)


def _check_columns(table: pd.DataFrame, evidence: Evidence) -> None:
    named = [evidence.measure, evidence.against, evidence.finished, evidence.unit]
    for column in [*named, *evidence.arms[-1]]:
        if column is not None and column not in table:
            raise InputError(
                f"{evidence.table} has no column {column}, only {', '.join(map(str, table))}"
            )


def _arm(table: pd.DataFrame, evidence: Evidence, selection: Selection) -> pd.DataFrame:
    """By unit. A value is missing too if it is not known whether its run finished."""
    chosen = np.ones(len(table), bool)
    for column, wanted in selection.items():
        present = table[column].dropna().unique()
        found = labels.matching(wanted, present)
        if not found and (meant := labels.mistyped(wanted, present)):
            raise InputError(
                f"{evidence.table} has no {column} {wanted}; did you mean {' or '.join(meant[:5])}?"
            )
        chosen &= table[column].isin(found).to_numpy()
    rows = table[chosen]
    if rows[evidence.unit].duplicated().any() and not evidence.against:
        raise InputError(
            f"{selection} matches several rows of one {evidence.unit} in {evidence.table}"
        )

    def numbers(column: str | None) -> np.ndarray:
        cells = rows[column] if column else [1] * len(rows)
        values = [np.nan if pd.isna(cell) else labels.meaning(cell) for cell in cells]
        if text := [value for value in values if isinstance(value, str)]:
            raise InputError(f"{column} in {evidence.table} holds text, such as {text[0]!r}")
        return np.array(values, float)

    finished = numbers(evidence.finished)
    if not (np.isin(finished, [0, 1]) | np.isnan(finished)).all():
        raise InputError(f"{evidence.finished} in {evidence.table} is not true or false")
    value = np.where(np.isnan(finished), np.nan, numbers(evidence.measure))
    columns = {"value": value, "against": numbers(evidence.against), "finished": finished}
    return pd.DataFrame(columns, index=rows[evidence.unit].to_numpy())
