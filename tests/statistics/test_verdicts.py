import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from gatedloops.errors import InputError
from gatedloops.statistics.claims import Claim
from gatedloops.statistics.comparisons import compare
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
UNSIZED = {**SLOWER, "published": None}
FALL = {"kind": "comparison", "test": "paired_t", "direction": "less", "evidence": TWO_ARMS}
TIMED = {**VALUE, "evidence": {**VALUE["evidence"], "finished": "done"}}
CAP = 1000


def runs(a, b=()):
    rows = [(arm, seed, x) for arm, xs in [("a", a), ("b", b)] for seed, x in enumerate(xs)]
    table = pd.DataFrame(rows[::-1], columns=["arm", "seed", "x"])
    return table.assign(done=table.x != CAP)


def judged(table, **claims):
    cases = {name: Case(Claim(figure="f", statement="", **keys)) for name, keys in claims.items()}
    return assess(cases, dict.fromkeys(cases, table)).set_index("claim")


def row(claim, a, b=()):
    return judged(runs(a, b), claim=claim).iloc[0]


@pytest.mark.parametrize(
    ("claim", "a", "b", "verdict"),
    [
        (VALUE, 103 + NOISE, [], "replicated"),
        (VALUE, 104 + NOISE, [], "inconclusive"),
        (VALUE, 106 + NOISE, [], "inconclusive"),
        (VALUE, 110 + NOISE, [], "not replicated"),
        (VALUE, [200], [], "inconclusive"),
        (VALUE, [np.nan], [], "inconclusive"),
        (VALUE, [], [1], "not run"),
        (VALUE, [100] + [np.nan] * 9, [], "inconclusive"),
        (VALUE, [100, 100.1, 99.9] + [np.nan] * 7, [], "inconclusive"),
        (VALUE, [*(100 + NOISE), np.nan], [], "replicated"),
        (VALUE, [100, 101, np.inf], [], "inconclusive"),
        ({**VALUE, "summary": "median"}, [*(100 + NOISE), np.inf], [], "replicated"),
        ({**TIMED, "published": CAP}, [CAP] * 4, [], "inconclusive"),
        ({**TIMED, "published": 2 * CAP}, [CAP] * 4, [], "inconclusive"),
        (TIMED, [CAP] * 4, [], "not replicated"),
        ({**SAME, "evidence": SLOWER["evidence"]}, [CAP] * 4, [CAP] * 4, "inconclusive"),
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
        (SLOWER, [CAP] * 10, 600 + NOISE, "inconclusive"),
        (SLOWER, 600 + NOISE, [CAP] * 10, "not replicated"),
        (SLOWER, [CAP] * 4, [400, 500, CAP, CAP], "underpowered"),
        (SLOWER, [CAP] * 10, [CAP] * 10, "underpowered"),
        (SLOWER, [200], np.linspace(100, 150, 40), "underpowered"),
        (SLOWER, 100 + NOISE, [0] * 10, "underpowered"),
        (SLOWER, [0] * 10, [0] * 10, "underpowered"),
        (SLOWER, -300 + NOISE, -100 + NOISE, "inconclusive"),
        (SLOWER, [200] * 10, [100] * 10, "replicated"),
        (SLOWER, [*(300 + NOISE)[:4], *[np.nan] * 6], 100 + NOISE, "underpowered"),
        (UNSIZED, 110 + NOISE, 100 + NOISE, "not replicated"),
        (UNSIZED, [CAP] * 10, 900 + NOISE, "inconclusive"),
        ({**UNSIZED, "smallest_effect": 1.05}, 110 + NOISE, 100 + NOISE, "replicated"),
        ({**FALL, "published": -20}, [9, 9.1, 8.9], [10] * 3, "weaker"),
        (FALL, NOISE / 100 - 0.5, -NOISE / 100, "replicated"),
        ({**FALL, "unit": "points"}, NOISE / 100 - 0.5, -NOISE / 100, "not replicated"),
        (FALL, 1.01 * NOISE - 0.5, NOISE, "not replicated"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_verdict(claim, a, b, verdict):
    found = row(claim, a, b)
    assert found.verdict == verdict, found.reason


def test_the_ratio_of_a_censored_slower_arm_is_a_lower_bound():
    found = row({**SLOWER, "published": 5}, [CAP] * 4, [400, 500, 500, 600])
    assert (found.ours, found.bound, found.high) == (2, "lower", np.inf)
    assert (found.n, found.n_censored, found.verdict) == (4, 4, "inconclusive")
    assert "is not sure to reach the published size (5)" in found.reason


def test_one_wild_run_cannot_set_the_effect_against_the_test():
    found = row({**SLOWER, "published": 1.5}, range(20, 28), [*range(10, 17), 999])
    assert 1 < found.low < found.ours < 2
    assert found.verdict == "replicated"


def test_a_rank_sum_difference_is_a_median():
    claim = {**SLOWER, "effect": "difference", "summary": "median", "published": 100}
    assert row(claim, [11, 12, 13, 14, 999], [1, 2, 3, 4, 5]).ours == 10


def test_arms_are_paired_by_seed_and_the_seeds_without_a_pair_are_shown():
    found = row(SAME, NOISE + 1, [np.nan, *NOISE[1:8]])
    assert (found.low, found.high, found.n, found.n_lost) == (1, 1, 7, 3)


def test_q_is_corrected_within_a_family_only():
    other = {**SLOWER, "evidence": {**TWO_ARMS, "where": {"arm": "missing"}}}
    table = runs(300 + NOISE, 100 + NOISE)
    alone = judged(table, one=SLOWER).q.one
    assert judged(table, one=SLOWER, two=other).q.one == pytest.approx(2 * alone)
    assert judged(table, one=SLOWER, two={**other, "family": "controls"}).q.one == alone


def test_a_difference_that_the_correction_removes_is_undecided_and_says_so():
    claim, table = {**FALL, "published": -1}, runs(NOISE - 2, [0] * 10)
    other = {**claim, "evidence": {**TWO_ARMS, "where": {"arm": "missing"}}}
    assert judged(table, one=claim).verdict.one == "replicated"
    found = judged(table, one=claim, two=other).loc["one"]
    assert found.p < 0.05 < found.q
    assert found.verdict == "inconclusive"
    assert "not after correction" in found.reason


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({**FALL, "published": 20}, "published must be less than 0"),
        ({**SLOWER, "published": 0.5}, "published must be greater than 1"),
        ({**SLOWER, "direction": "less", "published": -2}, "above 0"),
        ({**FALL, "summary": "median"}, "does not test a median"),
        ({**SLOWER, "summary": "mean"}, "does not test a mean"),
        ({**SLOWER, "margin": 1}, "no margin"),
        ({**VALUE, "direction": "less"}, "need kind: comparison"),
        ({**VALUE, "published": 0}, "no margin"),
        ({**VALUE, "evidence": None}, "evidence is missing"),
        ({"published": 1}, "evidence is missing"),
        ({**SAME, "evidence": {**TWO_ARMS, "versus": {"arm": "a"}}}, "same rows"),
    ],
)
def test_a_claim_that_contradicts_itself_is_refused(keys, message):
    with pytest.raises(ValidationError, match=message):
        Claim(figure="f", statement="", **keys)


LABELLED = runs(100 + NOISE).assign(
    strength=1.5, coupled=True, loop="on", kind="trained", ms="6 ms"
)


def selecting(table=LABELLED, **evidence):
    claim = {**VALUE, "evidence": {"table": "s/runs", "measure": "x", **evidence}}
    return judged(table, mine=claim).iloc[0]


@pytest.mark.parametrize(
    "where", [{"strength": "1.50"}, {"coupled": "true"}, {"loop": True}, {"loop": "on"}]
)
def test_a_label_typed_as_text_selects_the_same_rows(where):
    assert selecting(where=where).verdict == "replicated"
    claim = Claim(figure="f", statement="", **VALUE | {"evidence": TWO_ARMS | {"where": where}})
    assert claim.evidence.covers(LABELLED.iloc[0].drop("arm").to_dict())


@pytest.mark.parametrize("where", [{"strength": 2}, {"kind": "untrained"}, {"ms": "9 ms"}])
def test_a_condition_that_was_not_run_is_named(where):
    found = selecting(where=where)
    assert found.verdict == "not run"
    assert f"has no run with {next(iter(where))}=" in found.reason


@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        ({"where": {"kind": "traind"}}, "did you mean trained"),
        ({"where": {"kind": "Trained"}}, "did you mean trained"),
        ({"where": {"ms": "6ms"}}, "did you mean 6 ms"),
        ({"where": {"strength": "1,5"}}, "did you mean 1.5"),
        ({"where": {"strenght": 1.5}}, "no column strenght"),
        ({"measure": "kind"}, "holds text"),
        ({"finished": "x"}, "not true or false"),
        ({"unit": "arm"}, "several rows of one arm"),
    ],
)
def test_evidence_that_is_mistyped_is_an_error(evidence, message):
    with pytest.raises(InputError, match=rf"claims\.mine: .*{message}"):
        selecting(**evidence)


def test_a_run_is_censored_if_its_mark_is_the_text_false():
    marked = LABELLED.assign(done=["False", None, *["True"] * 8])
    found = selecting(marked, finished="done")
    assert (found.n, found.n_censored, found.n_lost) == (9, 1, 1)


@pytest.mark.parametrize(
    ("protocol", "verdicts"),
    [("published", ["not replicated", "weaker"]), ("reduced", ["inconclusive", "inconclusive"])],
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


def test_a_map_counts_settings_for_against_and_undecided():
    scales = {"fast": 3 + NOISE / 50, "slight": 1.5 + NOISE / 50, "noisy": 1.2 * 1.5**NOISE}
    table = pd.concat(
        runs(100 * scale, 100 - NOISE).assign(variant=name) for name, scale in scales.items()
    )
    table["coupling"] = table.arm.map({"a": "additive", "b": "multiplicative"})
    found = compare(table, "map", ["variant"], "x", 2, finished="done")
    assert found.support.tolist() == ["for", "against", "undecided"]
    assert found.holds.tolist() == [True, False, False]


@pytest.mark.parametrize(("given", "verdict"), [(True, "replicated"), (False, "withheld")])
def test_the_job_writes_both_ledgers(tmp_path, given, verdict):
    paths = [tmp_path / name for name in ("runs.csv", "claims.csv", "statistics.csv")]
    runs([CAP] * 10, 100 + NOISE).to_csv(paths[0], index=False)
    claim = Claim(figure="f", statement="", **SLOWER)
    judge({"ran": Case(claim, paths[0]), "skipped": Case(claim)}, {}, {}, given, *paths[1:])
    claims, statistics = map(pd.read_csv, paths[1:])
    assert (claims.verdict[0], claims.high[0]) == (verdict, np.inf)
    assert ("reaches the published size" in claims.reason[0]) == given
    assert statistics.claim.tolist() == ["ran"]


@pytest.mark.parametrize(
    ("seen", "seeds", "high", "verdict"),
    [(0, 10, 30.85, "inconclusive"), (1, 10, 44.5, "replicated"), (0, 50, 7.11, "not replicated")],
)
def test_an_occurrence_is_refuted_only_by_enough_seeds_without_it(seen, seeds, high, verdict):
    claim = {"kind": "occurrence", "evidence": VALUE["evidence"]}
    found = row(claim, [True] * seen + [False] * (seeds - seen))
    assert (found.ours, found.verdict) == (100 * seen / seeds, verdict)
    assert found.high == pytest.approx(high, abs=0.01)
    with pytest.raises(InputError, match="true or false"):
        row(claim, [0.5, 1])
