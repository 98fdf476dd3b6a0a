"""Tables of comparisons over many conditions, each judged as a claim would be."""

from typing import Literal

import pandas as pd

from gatedloops.statistics.claims import LABELS, Claim, Contrast, Evidence
from gatedloops.statistics.ledger import Case, assess

_SUPPORT = {"replicated": "for", "weaker": "against", "not replicated": "against"}


def compare(
    runs: pd.DataFrame,
    figure: str,
    by: list[str],
    measure: str,
    published: float | None = None,
    reference: str = "multiplicative",
    finished: str | None = "converged",
    test: Literal["rank_sum", "signed_rank"] = "rank_sum",
    effect: Contrast = "ratio",
) -> pd.DataFrame:
    """Each other coupling against the `reference`, in each group. The tests form one family.

    `support` is "for", "against" or "undecided": the verdict there on a claim that the effect
    reaches `published`, or else the smallest effect of interest. `holds` is true where it is "for".
    """
    cases, tables, keys = {}, {}, []
    for values, group in runs.groupby(by, sort=False):
        for coupling in group.coupling[group.coupling != reference].unique():
            name = "/".join(map(str, [figure, *values, coupling]))
            evidence = Evidence(
                table=f"{figure}/runs",
                measure=measure,
                where={"coupling": coupling},
                versus={"coupling": reference},
                finished=finished,
            )
            claim = Claim(
                figure=figure,
                statement="",
                kind="comparison",
                test=test,
                effect=effect,
                direction="greater",
                published=published,
                evidence=evidence,
            )
            cases[name], tables[name] = Case(claim), group
            keys.append({**dict(zip(by, values, strict=True)), "coupling": coupling})
    ledger = assess(cases, tables)
    ledger["support"] = [_SUPPORT.get(verdict, "undecided") for verdict in ledger.verdict]
    ledger["holds"] = ledger.support == "for"
    ledger = ledger.drop(
        columns=["ours", "verdict", "scale", "protocol", "statement", "unit", "margin", *LABELS]
    )
    return pd.concat([pd.DataFrame(keys, columns=[*by, "coupling"]), ledger], axis=1)
