"""docs/example.md and docs/own_code.md, as a user would follow them."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from pypdf import PdfReader

from gatedloops import api
from gatedloops.project import ROOT
from gatedloops.studies.design import merge
from tests.in_process import build


def blocks_of(page):
    """The last of each language."""
    return dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL))


BLOCKS = blocks_of("own_code.md")


def test_the_worked_example_gives_a_tested_comparison_and_a_figure(here, tiny):
    blocks = blocks_of("example.md")
    Path("mine.py").write_text(blocks["python"])
    brief = {"sweeps": {"depression": {"seeds": 2, "set": {"criterion": {"max_updates": 3}}}}}
    build(merge(tiny | yaml.safe_load(blocks["yaml"]), brief), "sweeps/depression/draw")
    compared = pd.read_csv("results/sweeps/depression/comparisons.csv")
    assert compared.coupling.tolist() == ["additive", "mine.py:Depressing"] * 2
    assert set(compared.finding) == {"undecided"}
    figure = blocks["sh"].splitlines()[1].split()[1]
    assert "Depressing" in PdfReader(figure).pages[0].extract_text()


def test_a_users_task_and_coupling_give_a_tested_comparison_and_a_figure(here, tiny):
    Path("mine.py").write_text(BLOCKS["python"])
    target = BLOCKS["sh"].split()[1]
    build(merge(tiny, yaml.safe_load(BLOCKS["yaml"])), f"draw/{Path(target).stem}")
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
