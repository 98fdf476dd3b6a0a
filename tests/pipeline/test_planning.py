"""What planning shares, remembers and leaves out."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from gatedloops.pipeline import config
from gatedloops.pipeline.packing import Packing
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.runs import Entries, with_ancestors
from gatedloops.project import ROOT
from gatedloops.store.parsed import remembered
from gatedloops.studies.design import Run, Table

FUNCTION = "gatedloops.studies.integration.train:train"


def test_an_entry_is_the_same_whether_or_not_another_seeds_came_first(tiny):
    plan = Plan(config.load(tiny))
    for run in with_ancestors(run for table in plan.tables.values() for run in table.runs):
        shared, alone = plan.entries[run], Entries(plan.general.datasets)[run]
        assert (shared.name, shared.model_dump()) == (alone.name, alone.model_dump())


def test_runs_that_share_their_settings_but_not_a_parent_differ():
    entries, first = Entries({}), Run(FUNCTION, {"size": 1}, 0, 1)
    parents = [first, replace(first, settings={"size": 2}), replace(first, seed=1)]
    assert len({entries[replace(first, parents={"p": p})].name for p in parents}) == 3


@pytest.mark.parametrize("table", ["sweeps/mine", "integration/runs"])
@pytest.mark.parametrize(("runs", "jobs"), [(4, 1), (80, 8), (480, 16)])
def test_a_tables_runs_fill_a_few_cores_in_jobs_that_are_worth_starting(table, runs, jobs):
    made = Table("", [Run(FUNCTION, {}, seed, seconds=2) for seed in range(runs)])
    packing = Packing({table: made}, Entries({}), config.load().general)
    assert len(set(map(packing.maker_of, made.runs))) == jobs


def test_a_file_is_parsed_again_only_after_an_edit_or_damage_to_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GATEDLOOPS_CACHE", str(tmp_path))
    path, calls = tmp_path / "module.py", []

    def read(source, _):
        calls.append(source.decode())
        return calls[-1]

    for text in "aaba":
        path.write_text(text)
        os.utime(path, (0, 0))
        assert remembered(read, path) == text
    for kept in (tmp_path / "parsed").iterdir():
        kept.write_bytes(kept.read_bytes()[:-2] + b'c"')
    assert remembered(read, path) == "a"
    assert calls == ["a", "b", "a"]


def test_a_file_is_parsed_where_the_cache_cannot_be_written(tmp_path, monkeypatch):
    (path := tmp_path / "module.py").write_text("abc")
    monkeypatch.setenv("GATEDLOOPS_CACHE", str(path))
    assert remembered(lambda source, _: len(source), path) == 3


def test_a_clusters_node_finds_its_job_with_settings_that_cannot_be_planned(here, tiny):
    plan = Plan(config.load(tiny))
    job = plan.supply.packing.maker_of(plan.tables["integration/runs"].runs[0])
    job.write_request()
    claim = next(name for name, claim in plan.general.claims.items() if claim.evidence)
    (here / "bad.json").write_text(
        f'{{"claims": {{"{claim}": {{"evidence": {{"table": "a/b"}}}}}}}}'
    )
    target = f"train_integration:job={job.name.rpartition('/')[2]}"
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "-np"]
    command += ["--configfile", "bad.json", "--target-jobs", target]
    planned, node = (
        subprocess.run([*command, *mode], capture_output=True, text=True)
        for mode in ([], ["--mode", "remote"])
    )
    assert "evidence.table: no a/b" in planned.stderr
    assert node.returncode == 0, node.stderr
    assert str(job.request) in node.stdout + node.stderr
