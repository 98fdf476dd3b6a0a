"""Whatever goes wrong, finished runs survive and the tables end as an unbroken run's."""

import random
import resource
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
import yaml

from gatedloops.project import ROOT
from gatedloops.studies.design import merge
from tests.in_process import build, due
from tests.project_copy import beside_checkout

SWEEP, TASKS = "results/ping/laptop/sweep.csv", "results/cognitive/laptop/tasks.csv"
TARGETS = [SWEEP, TASKS]


@pytest.fixture(scope="module")
def small(small):
    return small | {"cognitive": small["cognitive"] | {"benchmarks": ["mante"]}}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, small, cache):
    project = beside_checkout(tmp_path_factory.mktemp("unbroken"), small, cache)
    project.run(*TARGETS)
    assert len(project.tables()) == 2
    return project


@pytest.fixture
def fresh(tmp_path, small, cache):
    return beside_checkout(tmp_path / "fresh", small, cache)


@pytest.fixture
def finished(tmp_path, unbroken, small, cache):
    return beside_checkout(shutil.copytree(unbroken.folder, tmp_path / "copy"), small, cache)


def kill_after(project, seconds):
    """Returns whether there was anything left to kill."""
    with project.start(*TARGETS, stdout=subprocess.DEVNULL) as run:
        with suppress(subprocess.TimeoutExpired):
            assert run.wait(seconds) == 0
            return False
        main = psutil.Process(run.pid)
        main.suspend()
        for process in [*main.children(recursive=True), main]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    project.run("--unlock")
    return True


def test_a_killed_run_recovers_to_the_same_tables(unbroken, fresh):
    moments = random.Random(0)
    assert kill_after(fresh, moments.uniform(1.5, 2.5))
    for _ in range(2):
        kill_after(fresh, moments.uniform(2.5, 6))
    fresh.run(*TARGETS)
    assert fresh.tables() == unbroken.tables()


@pytest.mark.soak
def test_twenty_kills_of_runs_long_enough_to_checkpoint_change_no_table(tmp_path, small, cache):
    longer = small | {"ping": small["ping"] | {"optimiser": {"epochs": 1500, "batch_size": 32}}}
    reference, started = beside_checkout(tmp_path / "unbroken", longer, cache), time.monotonic()
    reference.run(*TARGETS)
    seconds, moments, kills, resumed = time.monotonic() - started, random.Random(0), 0, 0
    while kills < 20:
        project = beside_checkout(tmp_path / f"after {kills} {moments.random()}", longer, cache)
        while kills < 20 and kill_after(project, moments.uniform(0.05, 0.7) * seconds):
            kills += 1
            resumed += any(project.folder.glob("results/store/*/*/*.partial/.checkpoint"))
        project.run(*TARGETS)
        assert project.tables() == reference.tables()
    assert resumed


def test_another_packing_in_one_process_gives_identical_tables(unbroken, here, small):
    jobs = due(small | {"pack_seconds": 0}, "ping/sweep", "cognitive/tasks")
    assert sum(job.name.startswith("cognitive/train") for job in jobs) > 1
    assert sum(job.name.startswith("ping/train") for job in jobs) == 2
    for job in jobs:
        job.run()
    assert {path: path.read_bytes() for path in unbroken.tables()} == unbroken.tables()


def test_a_full_disk_is_named_and_harms_no_finished_run(finished, fresh):
    def nearly_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    before, more = finished.stored(), ["--config", "ping={seeds: 3}"]
    finished.run(SWEEP, *more, fails=True, preexec_fn=nearly_full)
    assert "there is no room on the disk" in finished.said
    assert finished.stored() == before
    finished.run(SWEEP, *more)
    assert set(finished.table("ping/laptop/sweep").seed) == {42, 43, 44}


def test_damaged_data_is_fetched_again(unbroken, finished, here, small, cache, monkeypatch):
    monkeypatch.chdir(finished.folder)
    (copy,) = finished.folder.glob("results/data/mnist-*")
    for path in (copy, cache / "data" / copy.name):
        content = bytearray(path.read_bytes())
        content[len(content) // 2] ^= 1
        path.write_bytes(content)
    shutil.rmtree(next(iter(finished.networks())).parent)
    assert "ping/train" in build(small, "ping/sweep")
    assert finished.tables() == unbroken.tables()


def test_a_copy_with_new_dates_and_no_records_retrains_nothing_and_passes_nothing_stale(
    finished, here, small, cache, monkeypatch
):
    monkeypatch.chdir(finished.folder)
    build(small, "judge/ping_sweep")
    build(one := merge(small, {"ping": {"seeds": 1}}), "ping/sweep")
    folder = here / "elsewhere"
    shutil.copytree(finished.folder / "results", folder / "results", copy_function=shutil.copy)
    monkeypatch.chdir(folder)
    for stale in ("claims", "statistics"):
        (folder / "results" / stale / "ping_sweep.csv").touch()
    moved = beside_checkout(folder, small, cache)
    before = moved.stored()
    build(one, "judge/ping_sweep")
    assert set(moved.table("claims/ping_sweep").n) == {1}
    build(small | {"scale": "paper"}, "ping/sweep")
    assert moved.stored() == before
    assert set(moved.table("ping/paper/sweep").seed) == {42, 43}


def test_eight_jobs_that_start_on_a_cold_kernel_cache_all_succeed(fresh, tmp_path):
    script = (
        "import numpy as np; from gatedloops.simd.events import SpikeTrains;"
        "print(SpikeTrains.draw(np.full((2, 9), 0.1), 99, np.random.default_rng(0)).channels.sum())"
    )
    cold = {"GATEDLOOPS_CACHE": str(tmp_path / "cold"), "PYTHONPATH": str(ROOT / "workflow")}
    command, options = [sys.executable, "-c", script], {"env": fresh.environment | cold}
    jobs = [subprocess.Popen(command, stdout=subprocess.PIPE, **options) for _ in range(8)]
    results = {(job.communicate()[0], job.returncode) for job in jobs}
    assert results == {(subprocess.check_output(command, **options), 0)}
    assert len(list((tmp_path / "cold").rglob("*.nbc"))) == 1


def test_settings_as_people_type_them_are_the_same_settings(finished, small):
    changed = small | {"cognitive": small["cognitive"] | {"optimiser": {"learning_rate": "RATE"}}}
    text = yaml.safe_dump(changed).replace("RATE", "5e-4").replace("\n", "\r\n")
    (finished.folder / "tiny.yaml").write_bytes(text.encode("utf-8-sig"))
    nested = "ping={seeds: 2, task: {ceiling_hz: null}, optimiser: {learning_rate: 4e-4}}"
    assert not finished.run(*TARGETS, "--config", nested)


def test_an_empty_settings_file_is_refused_with_its_cause(fresh):
    (fresh.folder / "tiny.yaml").write_text("# nothing yet\n")
    fresh.run(fails=True)
    assert "with keys at top level" in fresh.said


def test_an_absent_gpu_is_named_before_any_job(fresh):
    fresh.environment["CUDA_VISIBLE_DEVICES"] = ""
    assert not fresh.run(*TARGETS, "--config", "device=cuda", fails=True)
    assert "torch finds no GPU" in fresh.said


def test_the_slurm_profile_is_found_and_asks_for_a_gpu_only_to_train(fresh):
    slurm = "slurm={account: 123, partition: usual, gpu_partition: cards}"
    fresh.run(SWEEP, "-n", "--workflow-profile", "slurm", "--config", "device=cuda", slurm)
    assert "profiles/slurm" in fresh.said
    asked = {
        block.partition(":")[0]: block.partition("resources:")[2].splitlines()[0]
        for block in fresh.said.split("\nrule ")[1:]
    }
    assert all(part in asked["train_ping"] for part in ("gpu=1", "=cards", "slurm_account=123"))
    assert all(part in asked["evaluate_ping"] for part in ("gpu=0", "=usual", "runtime="))
