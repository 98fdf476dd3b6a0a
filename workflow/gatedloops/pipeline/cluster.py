"""What Snakemake's SLURM executor needs so that jobs start, get their settings, and finish."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gatedloops.files import write_text

_WARNING_SECONDS = 30
_watched: set[Path] = set()


def prepare(workflow: Any, changes: Mapping[str, Any]) -> None:
    """In the process that submits. `workflow` is Snakemake's, before its rules are read."""
    # The executor would pass --config through two shells, and files can be edited while jobs wait.
    text = json.dumps(changes)
    path = Path(".snakemake/settings", f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.json")
    write_text(path, text)
    workflow.config_settings.configfiles = [path.absolute()]
    workflow.config_settings.config_args = []
    # It would send --gpus beside a --gres that already asks for the card.
    for overrides in workflow.resource_settings._parsed_overwrite_resources.values():
        if "gres" in overrides and "gpu" in str(overrides["gres"].raw):
            overrides["gpu"] = 0
    # Inside a job, it would clear all of SLURM's variables, and lose the way to the controller.
    if "SLURM_JOB_ID" in os.environ:
        for name in [n for n in os.environ if n.startswith("SLURM_") and n != "SLURM_CONF"]:
            del os.environ[name]


def is_submitted() -> bool:
    """Whether this process is a job that the executor submitted."""
    return "slurm-jobstep" in sys.argv


def outlast_time_limit(folders: Sequence[Path]) -> None:
    """In a submitted job, which is to make these runs."""
    if not _watched.issuperset(folders):
        _watched.update(folders)
        threading.Thread(target=requeue_in_time, args=[folders], daemon=True).start()


def requeue_in_time(folders: Sequence[Path]) -> None:
    """Go back in the queue just before the limit, unless that would only repeat the same work."""
    job, before = os.environ["SLURM_JOB_ID"], _saved(folders)
    ask = ["squeue", "--noheader", "--format=%L", f"--jobs={job}"]
    left = re.findall(r"\d+", subprocess.check_output(ask, text=True))
    if not left:  # UNLIMITED
        return
    seconds = sum(int(n) * unit for n, unit in zip(left[::-1], [1, 60, 3600, 86400], strict=False))
    time.sleep(max(seconds - _WARNING_SECONDS, 0))
    while _saved(folders) == before:
        time.sleep(1)
    subprocess.run(["scontrol", "requeue", job], check=True)


def _saved(folders: Sequence[Path]) -> list[object]:
    """It changes with each finished run and each checkpoint."""
    checkpoints = (folder.with_suffix(".partial") / ".checkpoint" for folder in folders)
    return [path.exists() and path.stat().st_mtime_ns for path in [*folders, *checkpoints]]
