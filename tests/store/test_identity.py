"""What makes a run the same run."""

import ast
import copy
import importlib
import os
import subprocess
import sys

import pytest

from gatedloops.bytecode import check_by_content
from gatedloops.models import couplings
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.syntax import syntax_digest
from gatedloops.training import descent
from gatedloops.training.losses import SquaredError
from gatedloops.training.trials import TrialLearner
from tests.project_copy import copy_sources
from tools import lock
from tools.brief_runs import BriefRuns

SOURCE = """
import math
from . import gates
class Cell:
    def step(self, v: float, *, gain=2) -> str:
        return f"{v['a']:>{gain}.2f} {'é' if v else ''}!" "mV"
"""
NAMES = """
from gatedloops.pipeline import config, inventory
for study in ("exp023", "ping"):
    print(sorted(inventory.planned_runs(config.load(), study)))
"""


@pytest.fixture(scope="module")
def brief(tmp_path_factory):
    return BriefRuns(tmp_path_factory.mktemp("brief"))


def test_the_locks_are_current(brief):
    assert not list(lock.outdated(brief)), "run `make lock`"


def test_a_digest_is_that_of_every_version_of_python():
    """The value is the same under 3.12 to 3.15, whose syntax trees and unparsing differ."""
    assert syntax_digest(ast.parse(SOURCE)) == "886805e1ffff338f"


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("class Cell:", 'class Cell:  # why\n    """What."""\n', False),
        ("gain=2)", "gain=(2),\n)", False),
        ('!" "mV"', '!mV"', False),
        ("gain=2", "gain=2.0", True),
        ("*, gain", "gain", True),
        (".2f", ".3f", True),
    ],
)
def test_a_digest_covers_meaning_and_not_form(old, new, counts):
    edited = syntax_digest(ast.parse(SOURCE.replace(old, new)))
    assert (edited != syntax_digest(ast.parse(SOURCE))) == counts


def test_an_edit_that_keeps_the_size_and_date_is_the_code_that_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "path_hooks", list(sys.path_hooks))
    check_by_content(str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    for gain in (1, 2):
        (tmp_path / "edited.py").write_text(f"GAIN = {gain}")
        os.utime(tmp_path / "edited.py", (0, 0))
        assert gain == importlib.import_module("edited").GAIN
        del sys.modules["edited"]
    assert list(tmp_path.glob("__pycache__/*"))


def test_a_rename_and_a_move_retrain_nothing_once_locked(tmp_path):
    def python(*arguments):
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": "workflow"}, "text": True}
        return subprocess.check_output([sys.executable, *arguments], **options).splitlines()

    copy_sources(tmp_path, "tools", "tests")
    before, study = python("-c", NAMES), tmp_path / "workflow/gatedloops/studies/exp023"
    moved = (study / "evaluate.py").rename(study / "measure.py")
    moved.write_text(moved.read_text().replace("def trial(", "def one_trial("))
    settings = (study / "settings.py").read_text().replace('"trial"', '"one_trial"')
    (study / "settings.py").write_text(settings.replace("exp023.evaluate", "exp023.measure"))
    unlocked = python("-c", NAMES)
    assert (unlocked[0] != before[0], unlocked[1] != before[1]) == (True, False)
    assert "exp023.measure:one_trial: revision kept" in python("-m", "tools.lock")
    assert python("-c", NAMES) == before


def other_equation(monkeypatch):
    monkeypatch.setitem(couplings.ACTIVATIONS, "sigmoid", lambda x: (1.01 * x).sigmoid())
    monkeypatch.setattr(GatedCircuit, "_is_usual", lambda self: False)


def other_gradient(monkeypatch):
    """Adam would hide its size from the weights."""

    def smaller(self, *shape, usual=SquaredError.terms):
        terms = usual(self, *shape)
        return terms._replace(weights=0.99 * terms.weights)

    monkeypatch.setattr(SquaredError, "terms", smaller)


def other_update(monkeypatch):
    monkeypatch.setattr(descent, "BETAS", (0.89, 0.999))


def other_stopping_rule(monkeypatch):
    def twice(self, epoch, usual=TrialLearner.validate):
        row, before = usual(self, epoch), getattr(self, "met", False)
        self.met = row["done"]
        return row | {"done": before and self.met}

    monkeypatch.setattr(TrialLearner, "validate", twice)


def other_rounding(monkeypatch):
    monkeypatch.setattr(GatedCircuit, "_is_usual", lambda self: False)


@pytest.mark.parametrize(
    "edit", [other_equation, other_gradient, other_update, other_stopping_rule, other_rounding]
)
def test_the_revision_rises_with_anything_but_rounding(edit, brief, tmp_path, monkeypatch):
    function, again = "gatedloops.studies.cognitive.train:train", copy.copy(brief)
    chosen = {
        key: run
        for key, run in brief.runs[function].items()
        if (
            run.labels["task"],
            run.labels["coupling"],
            run.labels["variant"],
            run.labels["batch_size"],
        )
        == ("dm_rt", "multiplicative", "primary", 8)
        and not run.labels["frozen_feedback"]
    }
    again.runs, again._made, again._folder = {function: chosen}, {}, tmp_path
    version, values = lock.read("cognitive")[function]
    old = lock.Locked(version._replace(code="before"), {key: values[key] for key in chosen})
    edit(monkeypatch)
    new, news = lock.relock(function, again.fingerprints(function), old, [])
    assert (new.version.revision == version.revision) == (edit is other_rounding), news
