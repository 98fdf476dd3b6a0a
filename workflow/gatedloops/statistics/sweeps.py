"""The tables of a user's sweep."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from gatedloops.statistics.claims import Claim, Evidence
from gatedloops.statistics.intervals import ALPHA
from gatedloops.statistics.ledger import Case, assess
from gatedloops.statistics.verdicts import SMALLEST_RATIO
from gatedloops.store.joins import Stack, stacked
from gatedloops.store.tables import read_table, write_table

_COLUMNS = [
    *("effect", "low", "high", "bound", "finding", "estimand", "test", "p", "q"),
    *("n", "n_censored", "n_lost", "smallest_effect"),
]


class Design(NamedTuple):
    """The values of `arm` are compared at each setting of the other `varied` keys.

    `measures` has each one's column, its label, and for a time the column that marks finished runs.
    """

    varied: list[str]
    arm: str
    measures: list[tuple[str, str, str | None]]

    @property
    def others(self) -> list[str]:
        return [key for key in self.varied if key != self.arm]

    def column_of(self, measure: str) -> str:
        """A varied key may have the name of a measure."""
        return f"{measure}_measured" if measure in self.varied else measure


def tabulate(
    points: list[tuple[dict[str, Any], Stack, dict[str, Any]]],
    design: Design,
    runs: Path,
    comparisons: Path,
) -> None:
    """A point has its labels, its runs' tables, and which rows of them to take."""
    tables = []
    for labels, stack, where in points:
        rows = read_table(io.StringIO(stacked(stack)))
        for column, value in where.items():
            rows = rows[rows[column] == value]
        rows = rows.assign(**{m: None for m, _, _ in design.measures if m not in rows})
        rows = rows.rename(columns={m: design.column_of(m) for m, _, _ in design.measures})
        rows["run"] = rows.seed.map({run.seed: str(run.place) for run, _ in stack.runs})
        rows = rows.drop(columns=[*stack.runs[0][1], *where, *labels], errors="ignore")
        tables.append(pd.concat([pd.DataFrame(labels, rows.index, dtype=object), rows], axis=1))
    table = pd.concat(tables, ignore_index=True)
    write_table(table, runs)
    write_table(compare(table, design), comparisons)


def compare(runs: pd.DataFrame, design: Design) -> pd.DataFrame:
    """Each arm against the first. The tests of one measure are a family."""
    cases, tables, keys = dict[str, Case](), {}, []
    for setting, group in _groups(runs, design.others):
        number, arms = pd.factorize(group[design.arm])
        for index, arm in list(enumerate(arms))[1:]:
            for measure, _, finished in design.measures:
                column, name = design.column_of(measure), str(len(cases))
                cases[name] = Case(_claim(column, finished, index))
                tables[name] = group.assign(arm_number=number)
                keys.append({**setting, design.arm: arm, "versus": arms[0], "measure": column})
    ledger = assess(cases, tables)
    ledger["finding"] = [_finding(row) for row in ledger.itertuples()]
    named = pd.DataFrame(keys, columns=[*design.others, design.arm, "versus", "measure"])
    return pd.concat([named, ledger[_COLUMNS]], axis=1)


def _groups(runs: pd.DataFrame, keys: list[str]) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
    for values, group in runs.groupby(keys, sort=False) if keys else [((), runs)]:
        yield dict(zip(keys, values, strict=True)), group


def _claim(column: str, finished: str | None, arm: int) -> Claim:
    """As in the article: a ratio of times by ranks, and any other difference paired by seed."""
    evidence = Evidence(
        table="sweeps/runs",
        measure=column,
        finished=finished,
        where={"arm_number": arm},
        versus={"arm_number": 0},
    )
    return Claim(
        figure="sweep",
        statement="",
        kind="comparison",
        direction="greater",
        test="rank_sum" if finished else "paired_t",
        effect="ratio" if finished else "difference",
        unit="points" if "accuracy" in column or column == "plateau" else "",
        family=column,
        evidence=evidence,
    )


def _finding(row: Any) -> str:
    """`equivalent` if the interval excludes the smallest effect of interest in both directions."""
    ratio = row.test == "rank_sum"
    if row.q < ALPHA:
        return "higher" if row.effect > (1 if ratio else 0) else "lower"
    least = 1 / SMALLEST_RATIO if ratio else -row.smallest_effect
    return "equivalent" if least < row.low and row.high < row.smallest_effect else "undecided"
