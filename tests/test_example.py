"""docs/example.md, as a user would follow it."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from pypdf import PdfReader

from gatedloops import api
from gatedloops.pipeline import config
from gatedloops.pipeline.job import run
from gatedloops.pipeline.plan import Plan
from gatedloops.project import ROOT
from gatedloops.studies.design import merge

BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/example.md").read_text(), re.DOTALL))


def build(plan, target):
    """Runs the jobs behind a figure in this process, which spares each its imports."""
    by_stamp = {job.stamp: job for job in plan.jobs.values()}

    def finish(job):
        for earlier in [*job.after, *(by_stamp[path] for path in job.needs if path in by_stamp)]:
            finish(earlier)
        if not job.stamp.exists():
            job.write_request()
            run(job.request)

    finish(plan.jobs[f"draw/{Path(target).stem}"])


def test_the_worked_example_gives_a_tested_comparison_and_a_figure(tmp_path, tiny, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(BLOCKS["python"])
    skip = [name for name in config.study_names() if name != "cognitive"]
    settings = merge(tiny | {"skip": skip}, yaml.safe_load(BLOCKS["yaml"]))
    build(Plan(config.load(settings)), target := BLOCKS["sh"].split()[1])
    ratios = pd.read_csv("results/cognitive/laptop/control_ratios.csv")
    assert set(zip(ratios.task, ratios.coupling, strict=True)) == {
        ("comparison", "additive"),
        ("comparison", "mine.py:divisive"),
    }
    assert ratios[["effect", "low", "high", "q"]].notna().all(axis=None)
    assert "divisive" in PdfReader(target).pages[0].extract_text()


def test_a_users_task_gets_its_cue_and_targets_and_an_edit_changes_its_identity(
    tmp_path, monkeypatch
):
    def task(source):
        (tmp_path / "mine.py").write_text(source)
        return api.settings("cognitive", yaml.safe_load(BLOCKS["yaml"])).tasks["comparison"]

    monkeypatch.chdir(tmp_path)
    good, rng = task(BLOCKS["python"]), np.random.default_rng(0)
    inputs, targets, choices, _ = api.draw_trials(good, 200, rng)
    first, second = (
        inputs[good.period(p), :, c].mean(0) for c, p in [(1, "stimulus"), (2, "target")]
    )
    assert np.array_equal(choices, np.where(first > second, 1, 2))
    assert np.array_equal(inputs[..., 0], targets[..., 0])

    bad = task(BLOCKS["python"].replace("return stimulus,", "return stimulus.swapaxes(0, 1),"))
    assert bad != good
    with pytest.raises(api.InputError, match=r"shaped \(31 steps, 8 trials"):
        api.draw_trials(bad, 8, rng)
