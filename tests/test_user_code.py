import os
import py_compile
import sys
from pathlib import Path

import numpy as np
import pytest

from gatedloops import user_code
from gatedloops.errors import InputError

BESIDE = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/lib')\n"
BY_PATH = """
from importlib import util
spec = util.spec_from_file_location("h", "helper.py")
spec.loader.exec_module(h := util.module_from_spec(spec))
f = lambda: h.X
"""
LAYOUTS = {
    "sibling": ("mine.py", "import helper\nf = lambda: helper.X", "helper.py"),
    "in a function": ("mine.py", "def f():\n from helper import X\n return X", "helper.py"),
    "subfolder": ("a b/my-1.x.py", "from helper import X\nf = lambda: X", "a b/helper.py"),
    "working folder": ("a/mine.py", "from helper import X\nf = lambda: X", "helper.py"),
    "relative": ("a/mine.py", "from .helper import X\nf = lambda: X", "a/helper.py"),
    "namespace": ("mine.py", "from a.b import helper\nf = lambda: helper.X", "a/b/helper.py"),
    "package": ("p/q/mine.py", "from ..helper import X\nf = lambda: X", "p/helper.py"),
    "initialiser": ("mine.py", "import p.q\nf = lambda: p.X", "p/__init__.py"),
    "star": ("mine.py", "from p.q import *\nf = lambda: helper.X", "p/q/helper.py"),
    "standard name": ("mine.py", "import statistics\nf = lambda: statistics.X", "statistics.py"),
    "PYTHONPATH": ("mine.py", "import helper\nf = lambda: helper.X", "../shared/helper.py"),
    "importlib": ("mine.py", "import importlib as i\nf = lambda: i.import_module('h').X", "h.py"),
    "sys.path": ("mine.py", BESIDE + "def f():\n import h\n return h.X", "lib/h.py"),
    "by path": ("mine.py", BY_PATH, "helper.py"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "shared"))


def write(name, text):
    (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (0, 0))


def result(name, seed=0):
    with user_code.afresh(seed), user_code.using(name) as function:
        return function()


@pytest.mark.parametrize(("file", "source", "helper"), LAYOUTS.values(), ids=LAYOUTS)
def test_an_edit_of_the_same_size_and_date_to_an_imported_file_counts(file, source, helper):
    write("p/__init__.py", "")
    write("p/q/__init__.py", "__all__ = ['helper']")
    write(file, source)
    write(helper, "X = 1")
    py_compile.compile(helper)
    path, statistics = list(sys.path), sys.modules.get("statistics")
    before = user_code.pinned(f"{file}:f")
    assert result(before) == 1
    write(helper, "X = 2")
    assert result(f"{file}:f") == 2
    with pytest.raises(InputError, match="changed after this job was planned"):
        result(before)
    assert (sys.path, sys.modules.get("statistics")) == (path, statistics)
    assert not {"helper", "h", "p"} & set(sys.modules)


def test_the_digest_runs_nothing_and_ignores_formatting_other_files_and_the_folders_place():
    write("mine.py", "raise SystemExit\ndef f(x):\n  return f'{x:>{x}}', 0")
    digest = user_code.digest_of("mine.py:f")
    write("other.py", "not python")
    write(
        "b/mine.py", 'raise SystemExit\n\ndef f( x ):\n\t"""Why."""\n\treturn (f"{x:>{x}}",0) # so'
    )
    assert user_code.digest_of("mine.py:f") == digest
    os.chdir("b")
    assert user_code.digest_of("mine.py:f") == digest == "6d49fe486f9b6522"  # under any Python
    for other in ("0.0", "False", "None", "''"):
        write("mine.py", f"raise SystemExit\ndef f(x):\n  return f'{{x:>{{x}}}}', {other}")
        assert user_code.digest_of("mine.py:f") != digest


def test_two_files_keep_their_own_helpers_within_one_run():
    for name in "ab":
        write(f"{name}/mine.py", "def f():\n import helper\n return helper.X")
        write(f"{name}/helper.py", f"X = {name!r}")
    with user_code.afresh(0), user_code.using("a/mine.py:f") as outer:
        seen = [outer()]
        with user_code.using("b/mine.py:f") as inner:
            seen.append(inner())
        assert [*seen, outer()] == ["a", "b", "a"]


def test_each_run_has_a_fresh_seeded_copy():
    write("helper.py", "import random, numpy\nseen = [random.random(), numpy.random.rand()]")
    write("mine.py", "from helper import seen\ndef f():\n seen.append(0)\n return seen")
    first, other, again = (result("mine.py:f", seed) for seed in (0, 1, 0))
    assert first == again
    assert (np.equal(first, other) == [False, False, True]).all()


@pytest.mark.parametrize(
    ("mine", "helper", "message"),
    [
        ("\ndef f(:", "", "mine.py, line 2: SyntaxError"),
        ("import helper", "\n\nx = (", "helper.py, line 3: SyntaxError"),
        ("from helper import f", "def f():\n 1 / 0", "helper.py, line 2: ZeroDivisionError"),
        ("import json\nf = lambda: json.loads('')", "", "mine.py, line 2: JSONDecodeError"),
        ("import nowhere", "", "mine.py, line 1: ModuleNotFoundError"),
        ("import sys\nsys.exit(0)", "", "mine.py, line 2: SystemExit"),
        ("f = 3", "", "mine.py has no function"),
        ("import sys\nsys.path.append('../far')\nimport far", "", "mine.py imports .*far.py in a"),
    ],
)
def test_a_fault_is_one_line_that_names_its_place(mine, helper, message):
    write("mine.py", mine)
    write("helper.py", helper)
    write("../far/far.py", "")
    with pytest.raises(InputError, match=f"^{message}[^\n]*$"):
        result("mine.py:f")


def test_an_exception_of_ours_keeps_its_traceback():
    with pytest.raises(KeyError), user_code.afresh(0):
        raise KeyError
