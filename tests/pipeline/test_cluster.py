"""What jobs ask of SLURM. test_slurm.py runs them on a real one."""

import os
from types import SimpleNamespace

import pytest
from snakemake.settings.types import ConfigSettings, ResourceSettings

from gatedloops.pipeline import cluster, config
from gatedloops.pipeline.job import Job
from gatedloops.pipeline.resources import resources


def test_requests_double_on_each_retry_and_time_stops_at_the_cap():
    slurm = config.load({"slurm": {"max_minutes": 240}}).general.slurm
    asked = resources(
        lambda _: Job("name", "function", {}, seconds=900, memory_mb=1000), slurm, False
    )
    assert [asked["runtime"]({}, attempt) for attempt in (1, 2, 3)] == [70, 140, 240]
    assert [asked["mem_mb"]({}, attempt) for attempt in (1, 2, 3)] == [1500, 3000, 6000]


@pytest.mark.parametrize("submitted", [False, True])
def test_only_a_submitted_job_watches_its_time_limit(monkeypatch, submitted):
    watched, job = [], Job("name", "function", {}, runs=["ping/0/1"])
    monkeypatch.setattr("sys.argv", ["snakemake", "--executor", "slurm" + "-jobstep" * submitted])
    monkeypatch.setattr("gatedloops.pipeline.resources.outlast_time_limit", watched.append)
    slurm = config.load({"slurm": {"partition": "usual", "gpu_partition": "cards"}}).general.slurm
    asked = resources(lambda _: job, slurm, False)
    assert (asked["mpi"]({}) if submitted else asked["mpi"]) == ""
    assert watched == [job.stored] * submitted
    assert (asked["gpu"], asked["slurm_partition"]) == (0, "usual")


def test_a_gres_for_a_card_replaces_gpus_and_slurm_conf_outlives_a_job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLURM_JOB_ID", "1")
    monkeypatch.setenv("SLURM_CONF", "slurm.conf")
    given = {"card": {"gres": "gpu:a100:1"}, "disk": {"gres": "scratch:10"}}
    asked = ResourceSettings(overwrite_resources=given)
    cluster.prepare(SimpleNamespace(config_settings=ConfigSettings(), resource_settings=asked), {})
    assert asked._parsed_overwrite_resources["card"]["gpu"].value == 0
    assert list(asked._parsed_overwrite_resources["disk"]) == ["gres"]
    assert [name for name in os.environ if name.startswith("SLURM_")] == ["SLURM_CONF"]


@pytest.mark.parametrize(("left", "seconds"), [("1:59", 119), ("1-02:00:05", 93_605)])
def test_a_job_queues_again_near_its_limit_once_it_has_saved_progress(
    tmp_path, monkeypatch, left, seconds
):
    events, checkpoint = [], tmp_path / "0.partial/.checkpoint"
    checkpoint.parent.mkdir()

    def sleep(length):
        events.append(length)
        if len(events) == 3:
            checkpoint.touch()

    slurm = SimpleNamespace(check_output=lambda *_, **__: left, run=lambda c, **_: events.append(c))
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    monkeypatch.setattr(cluster, "subprocess", slurm)
    monkeypatch.setattr(cluster, "time", SimpleNamespace(sleep=sleep))
    cluster.requeue_in_time([tmp_path / "0"])
    assert events == [seconds - 30, 1, 1, ["scontrol", "requeue", "7"]]
