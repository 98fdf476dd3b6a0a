"""The job that judges one figure's claims."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gatedloops.errors import InputError
from gatedloops.statistics import positive_controls, verdicts
from gatedloops.statistics.claims import LEDGERS, Claim, PositiveControl, described
from gatedloops.statistics.evidence import Finding, examine
from gatedloops.statistics.tests import benjamini_hochberg
from gatedloops.store.tables import read_table, write_table

_SKIPPED = "Its study or its data set was skipped."
_UNTESTED = {
    "mean": "mean_t_interval",
    "median": "median_interval",
    "occurrence": "binomial_interval",
}


class Case(NamedTuple):
    """A claim with the table that bears on it, if that was made."""

    claim: Claim
    table: Path | None = None
    scale: str = ""
    protocol: str = ""


def judge(
    cases: dict[str, Case],
    controls: dict[str, PositiveControl],
    checked: dict[str, Path],
    give_verdicts: bool,
    claims: Path,
    statistics: Path,
) -> None:
    """`checked` has the tables that these claims' positive `controls` read."""
    tables = {path: read_table(path) for path in {case.table for case in cases.values()} if path}
    by_claim = {name: tables[case.table] for name, case in cases.items() if case.table}
    ledger = assess(cases, by_claim, positive_controls.outcomes(controls, checked))
    if not give_verdicts:
        ledger = ledger.assign(verdict="withheld", reason="These settings give no verdicts.")
    write_table(ledger[LEDGERS["claims"]], claims)
    write_table(ledger.loc[ledger.n.notna(), LEDGERS["statistics"]], statistics)


def assess(
    cases: dict[str, Case],
    tables: Mapping[str, pd.DataFrame],
    passed: Mapping[str, bool] | None = None,
) -> pd.DataFrame:
    """A row for each claim, with the columns of both ledgers.

    `tables` is by claim, and `passed` by positive control.
    """
    findings: dict[str, Finding | str] = {}
    for name, case in cases.items():
        try:
            findings[name] = examine(case.claim, tables[name]) if name in tables else _SKIPPED
        except InputError as error:
            raise InputError(f"claims.{name}: {error}") from error
    corrected = _correct(cases, findings)
    rows = [_row(n, case, findings[n], *corrected[n], passed or {}) for n, case in cases.items()]
    columns = dict.fromkeys(LEDGERS["claims"] + LEDGERS["statistics"])
    counts = dict.fromkeys(["n", "n_censored", "n_lost"], "Int64")
    return pd.DataFrame(rows, columns=list(columns)).astype(counts)


def _correct(
    cases: dict[str, Case], findings: dict[str, Finding | str]
) -> dict[str, tuple[float, float]]:
    """Each claim's q, and the least q that its family's sample sizes allow."""
    corrected = dict.fromkeys(cases, (np.nan, np.nan))
    tested = {
        n: (f.effect.p, f.effect.floor) for n, f in findings.items() if isinstance(f, Finding)
    }
    for family in {case.claim.family for case in cases.values() if case.claim.test}:
        names = [n for n, c in cases.items() if c.claim.test and c.claim.family == family]
        p, floor = np.transpose([tested.get(name, (np.nan, np.nan)) for name in names])
        pairs = zip(benjamini_hochberg(p), benjamini_hochberg(floor), strict=True)
        corrected.update(zip(names, pairs, strict=True))
    return corrected


def _row(
    name: str,
    case: Case,
    finding: Finding | str,
    q: float,
    least_q: float,
    passed: Mapping[str, bool],
) -> dict[str, Any]:
    claim = case.claim
    row = {"claim": name, "margin": claim.tolerance}
    row |= claim.model_dump(include={"figure", "published", "statement", "unit"})
    row |= claim.model_dump(include={"fidelity", "fidelity_note", "search"})
    row["controls"] = " ".join(claim.controls)
    if isinstance(finding, str):
        if claim.private:
            return row | {"verdict": "not testable", "reason": "It needs data that is not public."}
        return row | {"verdict": "not run", "reason": finding}
    assert claim.evidence is not None
    effect = finding.effect
    found = verdicts.decide(claim, finding, q, least_q, case.protocol)
    row |= effect._asdict() | verdicts.controlled(claim, found, passed)._asdict()
    if claim.kind in ("comparison", "occurrence") and claim.published is None:
        row["smallest_effect"] = verdicts.smallest_effect(claim, effect)
    return row | {
        "ours": effect.value,
        "effect": effect.value,
        "test": claim.test or _UNTESTED.get(claim.kind) or _UNTESTED[claim.summary or "mean"],
        "q": q,
        "scale": case.scale,
        "protocol": case.protocol,
        "groups": f"{claim.evidence.measure}: {' vs '.join(map(described, claim.evidence.arms))}",
    }
