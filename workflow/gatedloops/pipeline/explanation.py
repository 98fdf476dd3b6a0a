"""`gatedloops explain`: why a claim has its verdict."""

import csv
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from gatedloops.errors import InputError
from gatedloops.statistics.claims import Claim, described
from gatedloops.store.cells import unescaped
from gatedloops.suggestions import not_one_of


def explanation(name: str, claims: Mapping[str, Claim]) -> Iterator[str]:
    """From the ledger of the last build, if it has judged this claim."""
    if name not in claims:
        raise InputError(not_one_of(name, claims))
    claim = claims[name]
    ledger = Path("results/claims", f"{claim.figure}.csv")
    rows = csv.DictReader(ledger.read_text("utf-8").splitlines(True) if ledger.exists() else [])
    row = next((row for row in rows if row["claim"] == name), None)
    fields = _stated(claim) | (_judged(row, ledger) if row else _unjudged(ledger))
    if row and row["ours"] and claim.fidelity:
        fields["Verdict"] += f" ({claim.fidelity})"
    yield name
    for label, text in fields.items():
        if text:
            yield textwrap.fill(
                text, 100, initial_indent=f"  {label:11}", subsequent_indent=" " * 13
            )


def _stated(claim: Claim) -> dict[str, str]:
    published = (
        "a direction only" if claim.published is None else f"{claim.published:g} {claim.unit}"
    )
    in_words = {"no_difference": "no difference", "occurrence": "in some cases"}
    published = in_words.get(claim.kind, published)
    margin = f", with a margin of {claim.tolerance:g}" if claim.tolerance else ""
    fields = {"Statement": claim.statement, "Published": published.strip() + margin, "Measure": ""}
    if evidence := claim.evidence:
        where = " against ".join(map(described, evidence.arms))
        fields["Measure"] = f"{evidence.measure} in {evidence.table}" + f": {where}" * bool(where)
    search = f"The search is in docs/searches/{claim.search}.csv." if claim.search else ""
    return fields | {
        "Fidelity": " ".join([f"{claim.fidelity or 'not given'}.", claim.fidelity_note, search]),
        "Controls": ", ".join(claim.controls),
    }


def _judged(cells: Mapping[str, str], ledger: Path) -> dict[str, str]:
    row = {key: unescaped(cell) for key, cell in cells.items()}

    def number(key: str) -> str:
        return f"{float(row[key]):.4g}"

    fields = {}
    if row["ours"]:
        bound = {"lower": "at least ", "upper": "at most "}.get(row.get("bound", ""), "")
        ends = (
            row["low"] and row["high"] and f" (95 % interval {number('low')} to {number('high')})"
        )
        counts = f"n = {row['n']}, {row['n_censored']} censored, {row.get('n_lost', 0)} lost"
        fields["Ours"] = f"{bound}{number('ours')} {row['unit']}".strip() + f"{ends}; {counts}"
        tested = f"; q = {number('q')}" if row["q"] else ""
        fields["Test"] = f"{row['test']}, on the {row.get('estimand', 'effect')}{tested}"
        fields["Protocol"] = f"{row['protocol']}, at scale {row['scale']}"
    return fields | {"Verdict": row["verdict"], "Why": row.get("reason", ""), "From": str(ledger)}


def _unjudged(ledger: Path) -> dict[str, str]:
    how = f"Build {ledger}, with --config evidence=reference for the shipped runs."
    return {"Verdict": f"None here yet. {how}"}
