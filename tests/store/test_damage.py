"""What is lost or changed in the store is made again, and nothing finished goes unasked."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from gatedloops import api
from gatedloops.pipeline.inventory import review
from gatedloops.store.checksums import seal
from gatedloops.store.entries import STORE
from gatedloops.store.machine import cpu
from tests.in_process import build, due

SWEEP = Path("results/ping/laptop/sweep.csv")


@pytest.fixture
def built(here, small):
    build(small, "ping/sweep")
    return SWEEP.read_bytes()


def first(name):
    return min(STORE.glob(f"ping/*/42/{name}"))


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[-3] ^= 1
    path.write_bytes(content)


def lose_a_line(path):
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))


@pytest.mark.parametrize("harm", [flip_a_bit, lose_a_line, Path.unlink])
@pytest.mark.parametrize("name", ["scores.csv", "best.safetensors", "run.json", "SHA256SUMS"])
def test_a_damaged_run_is_set_aside_and_made_again(built, small, name, harm):
    path = first(name)
    times = path.parent.stat()
    harm(path)
    os.utime(path.parent, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "tabulate/ping" in build(small, "ping/sweep")
    assert SWEEP.read_bytes() == built
    assert len(list(STORE.glob("*/*/*damaged"))) == 1
    assert not due(small, "ping/sweep")


def test_a_deleted_store_and_an_edited_table_are_made_again(built, small):
    shutil.rmtree(STORE)
    assert build(small, "ping/sweep") == {"ping/train", "ping/evaluate", "tabulate/ping"}
    lose_a_line(SWEEP)
    assert build(small, "ping/sweep") == {"tabulate/ping"}
    assert SWEEP.read_bytes() == built


def test_stored_runs_need_neither_their_data_nor_the_records_of_jobs(built, small):
    shutil.rmtree("results/data")
    shutil.rmtree("results/jobs")
    assert [job.name for job in due(small | {"data_folder": "none"}, "ping/sweep")] == [
        "tabulate/ping/laptop/sweep"
    ]


def test_the_api_does_not_hand_out_a_damaged_run(built, small):
    flip_a_bit(api.trained_run("ping", 42, small, network="coba") / "best.safetensors")
    with pytest.raises(api.InputError, match="damaged"):
        api.trained_run("ping", 42, small, network="coba")


def test_runs_from_different_machines_are_told_apart(built, small, caplog, capsys):
    path = first("scores.csv").with_name("run.json")
    record = json.loads(path.read_text())
    assert record["cpu"] == cpu()
    path.write_text(json.dumps(record | {"cpu": "abacus", "versions": {"torch": "0.1"}}))
    seal(path.parent)
    SWEEP.unlink()
    build(small, "ping/sweep")
    assert "1 on abacus, torch 0.1" in caplog.text
    review(small, prune=False)
    assert "1 runs were made on abacus, torch 0.1" in capsys.readouterr().out


def test_prune_deletes_only_the_list_that_it_showed(built, small, capsys):
    def stored():
        return {path.parent.name for path in STORE.glob("*/*/*/scores.csv")}

    fewer = small | {"ping": small["ping"] | {"seeds": 1}}
    review(fewer, prune=True)
    said = capsys.readouterr().out
    assert re.search(r"1 of 4 runs \(.* MB, .* core-minutes to make\) are unused", said)
    assert stored() == {"42", "43"}
    code = {"confirm": said.split("confirm=")[1].strip()}
    with pytest.raises(api.InputError, match="not the code of this list"):
        review(code, prune=True)
    assert stored() == {"42", "43"}
    review(fewer | code, prune=True)
    assert stored() == {"42"}
    assert len(list(STORE.glob("*/*/*/best.safetensors"))) == 2  # the controls need both


def other_build(script):
    script = f"from gatedloops.store.holds import *\n{script}"
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    source = {"PYTHONPATH": str(Path(api.__file__).parents[1])}
    process = subprocess.Popen(
        [sys.executable, "-u", "-c", script], env=os.environ | source, **options
    )
    assert process.stdout.readline()
    return process


def test_prune_refuses_while_a_build_runs(here):
    with other_build("share_store(); print(); input()") as process:
        with pytest.raises(api.InputError, match="A build is using"):
            review({}, prune=True)
        process.kill()


def test_a_run_that_another_build_holds_is_waited_for_and_not_made_twice(built, small):
    folder = first("scores.csv").parent
    aside, name = folder.rename("aside"), str(folder.relative_to(STORE))
    made = (aside / "run.json").stat().st_mtime_ns
    jobs, finish = due(small, "ping/sweep"), f"time.sleep(0.5); os.rename('aside', '{folder}')"
    with other_build(f"import time\nwith holding('{name}'): print(); {finish}"):
        started = time.monotonic()
        for job in jobs:
            job.run()
    assert time.monotonic() > started + 0.2
    assert (folder / "run.json").stat().st_mtime_ns == made
    assert SWEEP.read_bytes() == built
