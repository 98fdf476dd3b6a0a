"""What a job asks of a cluster or a GPU."""

import math
import subprocess
import sys
from collections.abc import Callable, Mapping
from typing import Any

from snakemake.exceptions import WorkflowError

from gatedloops.pipeline.cluster import is_submitted, outlast_time_limit
from gatedloops.pipeline.config import Slurm
from gatedloops.pipeline.job import Job

_SPARE_MINUTES, _SLOWEST_CORE, _SPARE_MEMORY = 10, 4, 1.5
Wildcards = Mapping[str, str]


def resources(job_of: Callable[[Wildcards], Job], slurm: Slurm, gpus: bool) -> dict[str, Any]:
    """Time and memory double on each retry. The rules need these on a cluster's nodes too.

    Snakemake is slow to call a function, so what is the same for all jobs is a plain value.
    Without `gpus`, none of them uses a card.
    """

    def minutes(wildcards: Wildcards, attempt: int) -> int:
        needed = _SPARE_MINUTES + _SLOWEST_CORE * job_of(wildcards).seconds / 60
        return min(math.ceil(needed * 2 ** (attempt - 1)), slurm.max_minutes)

    def megabytes(wildcards: Wildcards, attempt: int) -> int:
        return math.ceil(_SPARE_MEMORY * job_of(wildcards).memory_mb * 2 ** (attempt - 1))

    def partition(wildcards: Wildcards) -> str | None:
        return (slurm.gpu_partition if job_of(wildcards).gpu else None) or slurm.partition

    def launcher(wildcards: Wildcards) -> str:
        """With an empty `mpi`, a job runs in its batch step. Otherwise the executor calls srun,
        without the SLURM_CONF that it may need. This is our one call in that step."""
        outlast_time_limit(job_of(wildcards).stored)
        return ""

    return {
        "mpi": launcher if is_submitted() else "",
        "gpu": (lambda wildcards: int(job_of(wildcards).gpu)) if gpus else 0,
        "runtime": minutes,
        "mem_mb": megabytes,
        "slurm_partition": partition if gpus else slurm.partition,
        "slurm_account": slurm.account,
    }


def require_gpu() -> None:
    """In a process of its own, so that this one stays without torch."""
    command = [sys.executable, "-P", "-m", "gatedloops.training.card_checks"]
    check = subprocess.run(command, capture_output=True, text=True)
    if check.returncode:
        fault = check.stderr.strip().rpartition("\n")[2]
        raise WorkflowError(
            f"{fault}. Use device=cpu, or --workflow-profile slurm to train on a cluster's."
        )
