"""A store that commit 930702c wrote."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from gatedloops import api
from gatedloops.pipeline.inventory import review
from gatedloops.store import format_1
from gatedloops.store.entries import STORE
from tests.in_process import build

STORED = Path(__file__).parents[1] / "stored/format_1"
TABLE = Path("results/ping/laptop/runs.csv")


@pytest.fixture
def changes(here, bars):
    shutil.copytree(STORED / "results", here / "results")
    data = {"data_folder": str(bars[0]), "datasets": {"mnist": bars[1]}}
    return yaml.safe_load((STORED / "settings.yaml").read_bytes()) | data


def rewrite_records(change):
    for path in STORE.glob("*/*/*/run.json"):
        record = json.loads(path.read_text())
        path.write_text(json.dumps(record | change(record)))


def test_it_opens_whole_and_unchanged_with_nothing_made_again(changes, capsys):
    assert build(changes, "ping/runs") == {"tabulate/ping"}
    for path in STORED.glob("results/**/*.*"):
        assert path.relative_to(STORED).read_bytes() == path.read_bytes()
    folder = api.trained_run("ping", 42, changes, network="ping")
    assert api.load_network(folder / "best.safetensors").loop_strength == 1
    review(changes, prune=True)
    assert "0 of 4 runs" in capsys.readouterr().out


def test_new_measurements_read_its_classifiers(changes):
    changes["ping"]["probes"]["sweep_strengths"] = [0, 0.5, 1]
    assert build(changes, "ping/runs") == {"ping/evaluate", "tabulate/ping"}
    before = set((STORED / TABLE).read_text().splitlines())
    assert before < set(TABLE.read_text().splitlines())


@pytest.mark.parametrize("python", [0, -1])
def test_a_wheels_runs_count_under_any_version_of_python(changes, python):
    released = json.loads(Path(format_1.__file__).with_suffix(".json").read_text())
    rewrite_records(lambda r: {"commit": None, "code": released[r["function"]]["code"][python]})
    assert build(changes, "ping/runs") == {"tabulate/ping"}


def test_runs_of_edited_code_do_not_count(changes):
    rewrite_records(lambda record: {"commit": "930702c5790d-dirty", "code": "0" * 16})
    assert "ping/train" in build(changes, "ping/runs")


def test_damage_after_the_first_build_is_noticed(changes):
    build(changes, "ping/runs")
    path = min(STORE.glob("ping/*/42/scores.csv"))
    path.write_text(path.read_text().replace("0", "1"))
    assert "ping/evaluate" in build(changes, "ping/runs")
    assert TABLE.read_text().count("\n") == (STORED / TABLE).read_text().count("\n")
    assert not build(changes, "ping/runs")
