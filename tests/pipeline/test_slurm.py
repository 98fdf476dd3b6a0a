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
    *("--set-resources", "train_ping:gres=gpu:1"),
    *("--config", "device=cuda", "ping={trained_loop: {max_epochs: null}}"),
    *("--config", "slurm={partition: usual, gpu_partition: cards, max_minutes: 2}"),
    """claims={exp023_peak: {statement: "it's `touch ran` $(touch ran)"}}""",
]
# A job that SLURM gave the pretend card trains on the CPU. Any other would find no GPU, and fail.
# Training stalls after each of its first three checkpoints.
PRETEND = """
import os, pathlib, sys, time
if os.getenv("CUDA_VISIBLE_DEVICES") and "gatedloops.pipeline.job" in sys.orig_argv:
    import torch
    from gatedloops.training import cards, checkpoints, loop
    cards._claim = lambda: (torch.device("cpu"), None)
    loop.CHECKPOINT_SECONDS, save = 0, checkpoints.save

    def stall(path, model, state, progress):
        save(path, model, state, progress)
        if len(progress.history) <= 3:
            pathlib.Path(f"stalled{len(progress.history)}").touch()
            time.sleep(600)

    checkpoints.save = stall
"""


def submitted(environment):
    lines = ask(environment, "scontrol", "show", "job", "--oneliner").splitlines()
    return [dict(re.findall(r"(\S+?)=(\S*)", line)) for line in lines if "JobId" in line]


def test_training_outlasts_cancellations_and_the_time_limit_and_gives_a_local_runs_tables(
    tmp_path, small, cache
):
    longer = small | {
        "ping": small["ping"] | {"seeds": 1, "optimiser": {"epochs": 6, "batch_size": 32}}
    }
    local = beside_checkout(tmp_path / "local", longer, cache)
    local.run(TARGET)
    (tmp_path / "sitecustomize.py").write_text(PRETEND)
    with cluster() as environment, (tmp_path / "said").open("w") as said:
        reach = {name: environment[name] for name in ("SLURM_CONF", "PATH")}
        reach |= {"PYTHONPATH": str(tmp_path), "SLURM_JOB_ID": "0"}  # submitted from within a job
        remote = beside_checkout(tmp_path / "remote", longer, cache, **reach)
        with remote.start(TARGET, *OPTIONS, stdout=said) as run:
            try:
                for epoch in (1, 2):  # which uses up the retries
                    wait_for((remote.folder / f"stalled{epoch}").exists, 300)
                    (remote.folder / "tiny.yaml").write_text("edited: while jobs wait")
                    ask(environment, "scancel", "--me", "--state=RUNNING")
                assert run.wait(900) == 0, (tmp_path / "said").read_text()
            finally:
                run.kill()
        jobs = submitted(environment)

    assert remote.tables() == local.tables() != {}
    assert "resuming after epoch 3" in next(remote.folder.glob("logs/ping/train/*")).read_text()
    assert not (remote.folder / "ran").exists()
    training = [job for job in jobs if "train_ping" in job["Comment"]]
    others = [job for job in jobs if job not in training]
    assert [job["JobState"] for job in training] == ["CANCELLED", "CANCELLED", "COMPLETED"]
    assert training[-1]["Restarts"] == "1"
    assert all(job["Partition"] == "cards" and "gpu" in job["TresPerNode"] for job in training)
    assert others
    assert all("evaluate_ping" in job["Comment"] and "TresPerNode" not in job for job in others)
    assert all("TresPerJob" not in job for job in jobs)
    first, retry, _ = (int(re.sub(r"\D", "", job["MinMemoryNode"])) for job in training)
    assert retry > 1.5 * first
