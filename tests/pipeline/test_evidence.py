import json
import lzma
import random
import shutil
from functools import partialmethod
from pathlib import Path

import pytest

from gatedloops.errors import InputError
from gatedloops.pipeline import config, reference
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.verify import _record, _sample, _seconds, compare, verify
from gatedloops.store import evidence
from gatedloops.store.revisions import study_of
from gatedloops.store.tables import read_table
from gatedloops.studies.design import Run
from tests.in_process import build

RUNS = Path("results/exp023/paper/runs.csv")


@pytest.fixture
def own(here, tiny, monkeypatch):
    """Settings whose evidence is in the test's folder, and starts empty."""
    monkeypatch.setattr(evidence, "EVIDENCE", here / "evidence")
    monkeypatch.setattr(reference, "studies_with_protocol", lambda: ["exp023"])
    return {"exp023": tiny["exp023"], "skip": sorted(set(config.study_names()) - {"exp023"})}


def extend(changes):
    return build(changes | {"evidence": "extend"}, "reference")


def shipped():
    return [by for path in evidence.EVIDENCE.glob("*/*") for by in evidence.tables(path).values()]


def test_the_evidence_gives_the_stores_tables_and_is_read_only_when_asked(own):
    build(own | {"scale": "paper"}, "exp023/runs")
    stored = RUNS.read_bytes()
    extend(own)
    shutil.rmtree("results")
    assert build(own | {"evidence": "reference"}, "exp023/runs") == {"tabulate/exp023"}
    assert RUNS.read_bytes() == stored
    assert not Path("results/store").exists()
    assert "exp023/evaluate" in build(own | {"scale": "paper"}, "exp023/runs")


def test_extending_makes_only_what_is_lacking_and_a_partial_study_is_not_run(own):
    extend(own)
    shutil.rmtree("results")
    assert extend(own) == {"reference"}
    more = own | {"exp023": own["exp023"] | {"seeds": 3}}
    build(more | {"evidence": "reference", "verdicts": True}, "judge/exp023")
    assert set(read_table(Path("results/claims/exp023.csv")).verdict) == {"not run"}
    extend(more)
    assert {path.name for path in Path("results/store").glob("*/*/*")} == {"44"}
    build(more | {"evidence": "reference"}, "exp023/runs")
    assert set(read_table(RUNS).seed) == {42, 43, 44}


def test_an_unshipped_table_stays_in_the_store_and_verify_does_not_miss_it(own, monkeypatch):
    extend(own)
    left_out = min({name for by_name in shipped() for name in by_name} - {"summary"})
    shutil.rmtree(evidence.EVIDENCE)
    monkeypatch.setattr(Run, "__init__", partialmethod(Run.__init__, unshipped=[left_out]))
    extend(own)
    assert "summary" in set().union(*shipped())
    assert left_out not in set().union(*shipped())
    assert any(Path("results/store").rglob(f"{left_out}.csv"))
    assert verify(changes=own)


def test_no_table_of_the_paper_scale_reads_what_is_unshipped():
    tables = Plan(config.load({"scale": "paper"})).tables.values()
    assert any(run.unshipped for table in tables for run in table.runs)
    assert not any(table.part in run.unshipped for table in tables for run in table.runs)


def test_only_locked_code_and_studies_with_a_protocol_add_to_it(own, monkeypatch):
    assert list(Plan(config.load({"evidence": "extend"})).studies) == ["exp023"]
    monkeypatch.setattr(reference, "is_edited", lambda function: True)
    with pytest.raises(InputError, match="make lock"):
        extend(own)


def test_damaged_evidence_is_named(own):
    extend(own)
    path = min(evidence.EVIDENCE.glob("*/*"))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match=f"{path.name} is damaged"):
        evidence.tables(path)


def alter(**record):
    """Gives seed 42 the summary of seed 43, and these changes to its record."""
    path = next(p for p in evidence.EVIDENCE.glob("*/*") if "summary" in evidence.tables(p)["42"])
    lines = [evidence.records(path), evidence.tables(path)]
    lines[0]["42"] |= record
    lines[1]["42"]["summary"] = lines[1]["43"]["summary"]
    path.write_bytes(lzma.compress("\n".join(map(json.dumps, lines)).encode()))


def test_verify_passes_true_evidence_and_fails_altered(own, capsys):
    extend(own)
    assert verify("exp023", changes=own)
    assert capsys.readouterr().out.count("identical") == 10
    alter()
    assert not verify("exp023", changes=own)
    assert "seed=42 - DIFFERS" in capsys.readouterr().out


def test_verify_judges_a_run_of_other_code_by_the_spread_over_seeds(own, capsys):
    extend(own)
    alter(code="earlier")
    verify("exp023", changes=own)
    assert "spread over 2 seeds" in capsys.readouterr().out


def test_a_sample_has_each_study_that_fits_its_share_of_the_time():
    plan = Plan(config.load({"evidence": "reference"}))
    runs = list({plan.entries[r].name: r for t in plan.tables.values() for r in t.runs}.values())
    random.seed(0)
    sample = _sample(plan, runs, 300)
    assert sum(_record(plan, run)["cpu_seconds"] for run in sample) <= 300
    cheap = {study_of(run.function) for run in runs if _seconds(plan, run, {}) <= 20}
    assert len(cheap) > 5
    assert cheap <= {study_of(run.function) for run in sample}


@pytest.mark.parametrize(("value", "agrees"), [(10.3, True), (14, False), ("", False)])
def test_on_other_arithmetic_a_run_must_fit_the_spread_over_seeds(value, agrees):
    shipped = {str(seed): {"t": f"k,rate\n1,{10 + seed / 20}\n"} for seed in range(10)}
    assert compare({"t": f"k,rate\n1,{value}\n"}, shipped, 0, exact=False)[0] == agrees


def test_the_shipped_evidence_is_current_and_within_its_size():
    plan = Plan(config.load({"evidence": "reference"}))
    assert {"exp023", "ping"} <= set(plan.studies)
    assert sum(path.stat().st_size for path in evidence.EVIDENCE.rglob("*")) < 20e6
