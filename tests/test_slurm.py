"""The SLURM profile on a real scheduler."""

import re

import pytest

from tests.project_copy import beside_checkout
from tests.slurm_cluster import ask, cluster, wait_for

pytestmark = pytest.mark.slurm

TARGET = "results/ping/laptop/sweep.csv"
OPTIONS = [
    *("--workflow-profile", "slurm"),
    *("--slurm-status-command", "squeue"),  # this cluster keeps no accounts
    *("--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"),
    *(
        "--config",
        "device=cuda",
        "slurm={partition: usual, gpu_partition: cards}",
    ),
]
# A job that SLURM gave the pretend card trains on the CPU. Any other would find no GPU, and fail.
PRETEND = """
import os, sys
if os.getenv("CUDA_VISIBLE_DEVICES") and "gatedloops.pipeline.job" in sys.orig_argv:
    import torch
    from gatedloops.training import cards
    cards._claim = lambda: (torch.device("cpu"), None)
"""


def submitted(environment):
    lines = ask(environment, "scontrol", "show", "job", "--oneliner").splitlines()
    return [dict(re.findall(r"(\S+?)=(\S*)", line)) for line in lines if "JobId" in line]


def test_a_cancelled_job_is_retried_with_more_and_the_tables_are_a_local_runs(
    tmp_path, small, cache
):
    longer = small | {
        "ping": small["ping"] | {"seeds": 1, "optimiser": {"epochs": 1000, "batch_size": 32}}
    }
    local = beside_checkout(tmp_path / "local", longer, cache)
    local.run(TARGET)
    (tmp_path / "sitecustomize.py").write_text(PRETEND)
    with cluster() as environment, (tmp_path / "said").open("w") as said:
        reach = {name: environment[name] for name in ("SLURM_CONF", "PATH")}
        remote = beside_checkout(
            tmp_path / "remote", longer, cache, PYTHONPATH=str(tmp_path), **reach
        )
        with remote.start(TARGET, *OPTIONS, stdout=said) as run:
            try:
                wait_for(lambda: any(remote.folder.glob("results/store/*/*/*/.checkpoint")))
                ask(environment, "scancel", "--me", "--state=RUNNING")
                assert run.wait(600) == 0, (tmp_path / "said").read_text()
            finally:
                run.kill()
        jobs = submitted(environment)

    assert remote.tables() == local.tables() != {}
    assert "resuming after epoch" in next(remote.folder.glob("logs/ping/train/*")).read_text()
    training = [job for job in jobs if "train_ping" in job["Comment"]]
    others = [job for job in jobs if job not in training]
    assert [job["JobState"] for job in training] == ["CANCELLED", "COMPLETED"]
    assert all(job["Partition"] == "cards" and "gpu" in job["TresPerJob"] for job in training)
    assert others
    assert all("evaluate_ping" in job["Comment"] and "TresPerJob" not in job for job in others)
    for request in ("TimeLimit", "MinMemoryNode"):
        first, retry = (int(re.sub(r"\D", "", job[request])) for job in training)
        assert retry > 1.5 * first
