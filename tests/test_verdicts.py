import numpy as np
import pandas as pd
import pytest

from gatedloops.errors import InputError
from gatedloops.statistics.claims import Claim
from gatedloops.statistics.ledger import Case, assess, judge

NOISE = np.array([-3, 2, -1, 4, 0, 1, -2, 3, -4, 0.5])
TWO_ARMS = {"table": "s/runs", "measure": "x", "where": {"arm": "a"}, "versus": {"arm": "b"}}
VALUE = {"published": 100, "margin_percent": 5, "evidence": {**TWO_ARMS, "versus": None}}
SAME = {"kind": "no_difference", "margin": 5, "evidence": TWO_ARMS}
SLOWER = {
    "kind": "comparison",
    "test": "rank_sum",
    "effect": "ratio",
    "direction": "greater",
    "published": 2,
    "evidence": {**TWO_ARMS, "finished": "done"},
}
CAP = 1000


@pytest.fixture
def ledger(tmp_path):
    def run(a, b=(), **claims):
        arms = [
            pd.DataFrame({"arm": k, "seed": range(len(x)), "x": x}) for k, x in [("a", a), ("b", b)]
        ]
        table = pd.concat(arms).assign(done=lambda rows: rows.x < CAP)
        table.iloc[::-1].to_csv(tmp_path / "runs.csv", index=False)
        cases = {
            name: Case(
                Claim(figure="f", statement="", **claim),
                tmp_path / "runs.csv" if "evidence" in claim else None,
            )
            for name, claim in claims.items()
        }
        judge(cases, True, tmp_path / "claims.csv", tmp_path / "statistics.csv")
        return pd.read_csv(tmp_path / "claims.csv", index_col="claim")

    return run


@pytest.mark.parametrize(
    ("claim", "a", "b", "verdict"),
    [
        (VALUE, 104 + NOISE, [], "replicated"),
        (VALUE, 106 + NOISE, [], "inconclusive"),
        (VALUE, 110 + NOISE, [], "not replicated"),
        (VALUE, [200], [], "inconclusive"),
        (VALUE, [np.nan], [], "inconclusive"),
        (VALUE, [], [1], "not run"),
        ({"published": 1}, [1], [], "not run"),
        ({**VALUE, "private": True}, [], [1], "not testable"),
        (SAME, NOISE, -NOISE, "replicated"),
        (SAME, 4 + NOISE, -NOISE, "inconclusive"),
        (SAME, 20 + NOISE, -NOISE, "not replicated"),
        (SLOWER, 300 + NOISE, 100 + NOISE, "replicated"),
        (SLOWER, 150 + NOISE, 100 + NOISE, "weaker"),
        ({**SLOWER, "published": None}, 150 + NOISE, 100 + NOISE, "replicated"),
        (SLOWER, 50 + NOISE, 100 + NOISE, "not replicated"),
        (SLOWER, 100 + NOISE, 100 - NOISE, "not replicated"),
        (SLOWER, [1, 2, 3, 900], [2, 3, 4, 5], "inconclusive"),
        (SLOWER, [300, 301, 302], [100, 101, 102], "underpowered"),
        (SLOWER, [CAP] * 10, [CAP] * 6 + [10] * 4, "underpowered"),
        (SLOWER, [CAP] * 10, 100 + NOISE, "replicated"),
        ({**SLOWER, "direction": "less", "published": 0.5}, 80 + NOISE, 100 + NOISE, "weaker"),
        ({**SLOWER, "direction": "less", "published": 0.5}, 40 + NOISE, 100 + NOISE, "replicated"),
    ],
)
def test_verdict(ledger, claim, a, b, verdict):
    assert ledger(a, b, claim=claim).verdict.item() == verdict


def test_censored_runs_are_counted_and_held_at_their_cap(ledger):
    row = ledger([CAP, CAP, 400, 800], [100] * 4, claim=SLOWER).iloc[0]
    assert (row.ours, row.n, row.n_censored) == (8, 4, 2)


def test_arms_are_paired_by_seed(ledger):
    row = ledger(NOISE + 1, NOISE[:8], claim=SAME).iloc[0]
    assert (row.low, row.high, row.n) == (1, 1, 8)


def test_q_is_corrected_within_a_family_only(ledger):
    other = {**SLOWER, "evidence": {**TWO_ARMS, "where": {"arm": "missing"}}}
    arms = (300 + NOISE, 100 + NOISE)
    alone = ledger(*arms, one=SLOWER).q.one
    assert ledger(*arms, one=SLOWER, two=other).q.one == pytest.approx(2 * alone)
    assert ledger(*arms, one=SLOWER, two={**other, "family": "controls"}).q.one == alone


def test_a_selection_that_mixes_conditions_is_an_error(ledger):
    with pytest.raises(InputError, match=r"claims\.mixed: .* several rows of one seed"):
        ledger(NOISE, NOISE, mixed={**VALUE, "evidence": {"table": "s/runs", "measure": "x"}})


@pytest.mark.parametrize(
    ("protocol", "verdicts"),
    [("published", ["not replicated", "weaker"]), ("reduced", ["inconclusive", "replicated"])],
)
def test_a_size_that_needs_the_published_protocol_is_tested_only_there(protocol, verdicts):
    table = pd.DataFrame({"arm": [0] * 8 + [1] * 8, "seed": [*range(8)] * 2, "y": range(16)})
    shared = {"figure": "f", "statement": "", "size_needs_protocol": True, "published": 50}
    evidence = {"table": "a/b", "measure": "y", "where": {"arm": 1}}
    compared = {"kind": "comparison", "test": "rank_sum", "direction": "greater"}
    claims = {
        "value": Claim(**shared, margin=1, evidence=evidence),
        "gain": Claim(**shared, **compared, evidence=evidence | {"versus": {"arm": 0}}),
    }
    cases = {name: Case(claim, protocol=protocol) for name, claim in claims.items()}
    assert assess(cases, dict.fromkeys(cases, table)).verdict.tolist() == verdicts
