"""What the Snakemake rules ask of the plan."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError

from gatedloops.pipeline.job import Job
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.resources import Wildcards, resources

# Progress goes to the terminal as well as to the log.
RUN_JOB = "{params.python:q} -P -u -m gatedloops.pipeline.job {input.request:q} 2>&1 | tee {log:q}"

_NOT_PLANNED = (
    "These settings do not make that target. Check its name and scale, the setting `skip`, and for "
    "exp022 the setting `families`."
)


class Lookup:
    """Its methods are functions of a rule's wildcards, which complete the `name` of a job."""

    def __init__(self, plan: Plan, name: str) -> None:
        self.plan, self.name = plan, name

    def inputs(self, wildcards: Wildcards) -> dict[str, Any]:
        job = self._job(wildcards)
        return {"request": str(job.request), "needs": list(dict.fromkeys(map(str, job.needs)))}

    def resources(self) -> dict[str, Callable[..., Any]]:
        return resources(self._job, self.plan.general.slurm)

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
