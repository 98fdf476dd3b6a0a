import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from gatedloops.statistics.claims import Claim, PositiveControl
from gatedloops.statistics.ledger import Case, judge
from gatedloops.statistics.positive_controls import check
from gatedloops.store.tables import read_table, write_table

ARMS = {"table": "s/runs", "measure": "x", "where": {"arm": "a"}, "versus": {"arm": "b"}}
SLOWER = {"kind": "comparison", "test": "rank_sum", "effect": "ratio", "direction": "greater"}


def declared(folder, a, b=(), **keys):
    rows = [(arm, seed, x) for arm, xs in [("a", a), ("b", b)] for seed, x in enumerate(xs)]
    write_table(pd.DataFrame(rows, columns=["arm", "seed", "x"]), folder / "runs.csv")
    evidence = {"table": "s/runs", "measure": "x", **keys.pop("evidence", {})}
    control = PositiveControl(shows="It learns", evidence=evidence, **keys)
    return {"learns": control}, {"s/runs": folder / "runs.csv"}


def checked(folder, *arms, **keys):
    check(*declared(folder, *arms, **keys), folder / "controls.csv")
    return read_table(folder / "controls.csv").iloc[0]


@pytest.mark.parametrize(
    ("a", "b", "keys", "value", "passed"),
    [
        ([True] * 5, [True] * 4 + [False], {"at_least": 0.9}, 0.9, True),
        ([1, 2, 9], [], {"at_least": 3, "summary": "median"}, 2, False),
        (
            [1, 2],
            [9],
            {"at_most": 2, "summary": "max", "evidence": {"where": {"arm": "a"}}},
            2,
            True,
        ),
        ([5, 9], [1, 8], {"at_least": 2, "summary": "min", "evidence": ARMS}, 1, False),
        ([5, np.nan], [], {"at_least": 2}, -np.inf, False),
        ([1, np.nan, np.nan], [], {"at_most": 2, "summary": "median"}, np.inf, False),
    ],
)
def test_a_control_sums_up_its_rows(tmp_path, a, b, keys, value, passed):
    row = checked(tmp_path, a, b, **keys)
    assert (row.value, row.passed) == (value, passed)


def test_a_control_needs_one_threshold(tmp_path):
    with pytest.raises(ValidationError, match="one of at_least and at_most"):
        checked(tmp_path, [1], at_least=1, at_most=2)


@pytest.mark.parametrize(
    ("control", "fault"),
    [
        ({"at_least": 0}, None),
        ({"at_least": 1e6}, "learns failed"),
        ({"at_least": 0, "evidence": {"where": {"arm": "untrained"}}}, "learns is missing"),
    ],
)
def test_only_a_claim_whose_controls_pass_can_be_refuted(tmp_path, control, fault):
    times = 100.0 + np.arange(10)
    controls = declared(tmp_path, 2 * times, times, **control)
    claims = {
        "replicated": {**SLOWER, "published": 1.5},
        "weaker": {**SLOWER, "published": 5},
        "not replicated": {**SLOWER, "direction": "less"},
        "same": {"kind": "no_difference", "margin": 500},
    }
    shared = {"figure": "f", "statement": "", "evidence": ARMS, "controls": ["learns"]}
    cases = {n: Case(Claim(**shared, **keys), tmp_path / "runs.csv") for n, keys in claims.items()}
    judge(cases, *controls, True, tmp_path / "claims.csv", tmp_path / "tests.csv")
    ledger = read_table(tmp_path / "claims.csv")
    free = ["replicated", "weaker", "not replicated", "replicated"]
    assert ledger.verdict.tolist() == (["replicated"] + ["inconclusive"] * 3 if fault else free)
    assert (ledger.reason.str.contains(fault or "control") == bool(fault)).all()
