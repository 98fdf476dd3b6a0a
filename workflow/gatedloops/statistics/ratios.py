"""Tables of speed ratios over many conditions, each judged as a claim would be."""

import pandas as pd

from gatedloops.statistics.claims import Claim, Evidence
from gatedloops.statistics.ledger import Case, assess

REFERENCE = "multiplicative"


def speed_ratios(
    runs: pd.DataFrame, figure: str, by: list[str], measure: str, published: float | None = None
) -> pd.DataFrame:
    """Each other coupling's restricted mean over the multiplicative one's, in each group.

    The rank-sum tests form one family. `holds` says whether a claim that the ratio reaches
    `published` (or exceeds 1) would be replicated there.
    """
    cases, tables, keys = {}, {}, []
    for values, group in runs.groupby(by, sort=False):
        for coupling in group.coupling[group.coupling != REFERENCE].unique():
            name = "/".join(map(str, [figure, *values, coupling]))
            evidence = Evidence(
                table=f"{figure}/runs",
                measure=measure,
                where={"coupling": coupling},
                versus={"coupling": REFERENCE},
                finished="converged",
            )
            claim = Claim(
                figure=figure,
                statement="",
                kind="comparison",
                test="rank_sum",
                effect="ratio",
                direction="greater",
                published=published,
                evidence=evidence,
            )
            cases[name], tables[name] = Case(claim), group
            keys.append({**dict(zip(by, values, strict=True)), "coupling": coupling})
    ledger = assess(cases, tables)
    ledger["holds"] = ledger.verdict == "replicated"
    ledger = ledger.drop(
        columns=["ours", "verdict", "scale", "protocol", "statement", "unit", "margin"]
    )
    return pd.concat([pd.DataFrame(keys, columns=[*by, "coupling"]), ledger], axis=1)
