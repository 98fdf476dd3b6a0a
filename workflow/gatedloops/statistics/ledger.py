"""The job that judges one figure's claims."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gatedloops.errors import InputError
from gatedloops.statistics import verdicts
from gatedloops.statistics.claims import LEDGERS, Claim
from gatedloops.statistics.evidence import Finding, examine
from gatedloops.statistics.tests import benjamini_hochberg
from gatedloops.store.tables import read_table, write_table


class Case(NamedTuple):
    """A claim with the table that bears on it, if that was made."""

    claim: Claim
    table: Path | None = None
    scale: str = ""
    protocol: str = ""


def judge(cases: dict[str, Case], give_verdicts: bool, claims: Path, statistics: Path) -> None:
    tables = {path: read_table(path) for path in {case.table for case in cases.values()} if path}
    ledger = assess(cases, {name: tables[case.table] for name, case in cases.items() if case.table})
    if not give_verdicts:
        ledger["verdict"] = "withheld"
    write_table(ledger[LEDGERS["claims"]], claims)
    write_table(ledger.loc[ledger.n.notna(), LEDGERS["statistics"]], statistics)


def assess(cases: dict[str, Case], tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each claim, with the columns of both ledgers. `tables` is by claim."""
    findings = {}
    for name, case in cases.items():
        try:
            findings[name] = examine(case.claim, tables[name]) if name in tables else None
        except InputError as error:
            raise InputError(f"claims.{name}: {error}") from error
    corrected = _correct(cases, findings)
    rows = [_row(name, case, findings[name], *corrected[name]) for name, case in cases.items()]
    columns = dict.fromkeys(LEDGERS["claims"] + LEDGERS["statistics"])
    return pd.DataFrame(rows, columns=list(columns)).astype({"n": "Int64", "n_censored": "Int64"})


def _correct(
    cases: dict[str, Case], findings: dict[str, Finding | None]
) -> dict[str, tuple[float, float]]:
    """Each claim's q, and the least q that its family's sample sizes allow."""
    corrected = dict.fromkeys(cases, (np.nan, np.nan))
    for family in {case.claim.family for case in cases.values() if case.claim.test}:
        names = [n for n, c in cases.items() if c.claim.test and c.claim.family == family]
        results = [finding.result if (finding := findings[name]) else None for name in names]
        q = benjamini_hochberg([result.p if result else np.nan for result in results])
        least = benjamini_hochberg([result.floor if result else np.nan for result in results])
        corrected.update(zip(names, zip(q, least, strict=True), strict=True))
    return corrected


def _row(
    name: str, case: Case, finding: Finding | None, q: float, least_q: float
) -> dict[str, Any]:
    claim = case.claim
    row = {
        "claim": name,
        "margin": claim.tolerance,
        "verdict": _verdict(case, finding, q, least_q),
        **claim.model_dump(include={"figure", "published", "statement", "unit"}),
    }
    if finding and claim.evidence:
        arms = (" ".join(f"{k}={v}" for k, v in arm.items()) for arm in claim.evidence.arms)
        value, row["low"], row["high"] = finding.estimate
        row |= {"ours": value, "effect": value, "test": finding.method, "q": q}
        row |= {"n": finding.n, "n_censored": finding.n_censored}
        row |= {"scale": case.scale, "protocol": case.protocol}
        row["groups"] = f"{claim.evidence.measure}: {' vs '.join(arms)}"
        row |= finding.result._asdict() if finding.result else {}
    return row


def _verdict(case: Case, finding: Finding | None, q: float, least_q: float) -> str:
    claim = case.claim
    if finding is None:
        return "not testable" if claim.private else "not run"
    if claim.size_needs_protocol and case.protocol != "published":
        if claim.kind != "comparison":
            return "inconclusive"
        claim = claim.model_copy(update={"published": None})
    if claim.kind != "comparison":
        return verdicts.on_margin(claim, finding.estimate)
    if finding.result is None:
        return "underpowered"
    sign = finding.result.sign
    return verdicts.on_comparison(
        claim, finding.estimate, sign, q, least_q, finding.mostly_censored
    )
