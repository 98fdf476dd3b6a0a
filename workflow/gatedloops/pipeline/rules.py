"""What the Snakemake rules ask of the plan."""

import math
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError

from gatedloops.pipeline.job import Job
from gatedloops.pipeline.plan import Plan

# Progress goes to the terminal as well as to the log.
RUN_JOB = "{params.python:q} -P -u -m gatedloops.pipeline.job {input.request:q} 2>&1 | tee {log:q}"

_SPARE_MINUTES, _SLOWEST_CORE, _SPARE_MEMORY = 10, 4, 1.5
_NOT_PLANNED = (
    "These settings do not make that target. Check its name and scale, the setting `skip`, and for "
    "exp022 the setting `families`."
)
Wildcards = Mapping[str, str]


class Lookup:
    """Its methods are functions of a rule's wildcards, which complete the `name` of a job."""

    def __init__(self, plan: Plan, name: str) -> None:
        self.plan, self.name = plan, name

    def inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        job = self._job(wildcards)
        return {"request": str(job.request), "needs": list(dict.fromkeys(map(str, job.needs)))}

    def resources(self) -> dict[str, Callable[..., Any]]:
        """Time and memory double on each retry."""
        slurm = self.plan.general.slurm

        def minutes(wildcards: Wildcards, attempt: int) -> int:
            needed = _SPARE_MINUTES + _SLOWEST_CORE * self._job(wildcards).seconds / 60
            return math.ceil(needed * 2 ** (attempt - 1))

        def megabytes(wildcards: Wildcards, attempt: int) -> int:
            return math.ceil(_SPARE_MEMORY * self._job(wildcards).memory_mb * 2 ** (attempt - 1))

        def partition(wildcards: Wildcards) -> str | None:
            return (slurm.gpu_partition if self._job(wildcards).gpu else None) or slurm.partition

        return {
            "gpu": lambda wildcards: int(self._job(wildcards).gpu),
            "runtime": minutes,
            "mem_mb": megabytes,
            "slurm_partition": partition,
            "slurm_account": lambda wildcards: slurm.account,
        }

    def _job(self, wildcards: Wildcards) -> Job:
        if (job := self.plan.jobs.get(self.name.format(**wildcards))) is None:
            raise WorkflowError(_NOT_PLANNED)
        return job


def outputs_of(plan: Plan, study: str) -> Callable[[Wildcards], list[Path]]:
    def outputs(wildcards: Wildcards) -> list[Path]:
        if study not in plan.studies:
            raise WorkflowError(_NOT_PLANNED)
        return plan.study_outputs(study)

    return outputs


def one_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, names)) or "(?!)"


def require_gpu() -> None:
    """In a process of its own, so that this one stays without torch."""
    check = "import sys, torch; sys.exit(not torch.cuda.is_available())"
    if subprocess.run([sys.executable, "-P", "-c", check]).returncode:
        raise WorkflowError(
            "device is cuda, but torch finds no GPU on this machine. "
            "Use device=cpu, or --workflow-profile slurm to train on a cluster's."
        )
