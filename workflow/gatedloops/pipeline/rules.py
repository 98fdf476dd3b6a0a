"""What the Snakemake rules ask of the plan."""

import atexit
import inspect
import re
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.logging import logger

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.freshness import Freshness
from gatedloops.pipeline.job import JOBS, Job, request_for_runs
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.progress import Progress
from gatedloops.pipeline.resources import Wildcards, require_gpu, resources
from gatedloops.pipeline.targets import why_not
from gatedloops.store.holds import share_store

# Progress goes to the terminal as well as to the log.
RUN_JOB = "{params.python:q} -P -u -m gatedloops.pipeline.job {params.request:q} 2>&1 | tee {log:q}"


class NodeRules:
    """On a cluster's node, which runs one job from its request and plans nothing.

    A method that takes a job's `name` gives a function of the wildcards that complete that name.
    """

    def __init__(self, general: config.General) -> None:
        self._general = general

    def stages(self) -> dict[tuple[str, str], float]:
        folders = (path for study in config.study_names() for path in (JOBS / study).glob("*/"))
        return {(folder.parent.name, folder.name): 0 for folder in folders}

    def inputs(self, name: str) -> Callable[[Wildcards], list[Any]]:
        return _signed(lambda wildcards: self._inputs(self._job(name.format(**wildcards))))

    def resources(self, name: str) -> dict[str, Any]:
        def job_of(wildcards: Wildcards) -> Job:
            return self._job(name.format(**wildcards))

        asked = resources(job_of, self._general.slurm, self._may_use_gpu())
        return {key: _signed(value) if callable(value) else value for key, value in asked.items()}

    def _may_use_gpu(self) -> bool:
        return True

    def _job(self, name: str) -> Job:
        return Job.from_request(request_for_runs(name))

    def _inputs(self, job: Job) -> list[Any]:
        return []


class Rules(NodeRules):
    """Dates decide nothing: a current job's inputs are `ancient`, and any other job is forced."""

    def __init__(self, plan: Plan, workflow: Any, ancient: Callable[[str], Any]) -> None:
        super().__init__(plan.general)
        self._plan, self._workflow, self._ancient = plan, workflow, ancient
        self._freshness = Freshness(plan.supply.shelf)
        self._seconds: dict[str, float] = {}
        atexit.register(plan.supply.checksums.keep)

    def stages(self) -> dict[tuple[str, str], float]:
        """Priorities. Long jobs go first, so that no core idles at the end, except that the
        evidence is to grow as soon as it can.
        """
        sign = -1 if self._general.evidence else 1
        return {
            stage: sign * seconds for stage, seconds in self._plan.supply.packing.stages().items()
        }

    def request(self, name: str) -> Callable[[Wildcards], str]:
        return _signed(lambda wildcards: self._request(self._job(name.format(**wildcards))))

    def resources(self, name: str) -> dict[str, Any]:
        """Only a cluster needs a time limit, and Snakemake submits to none without `--jobs`."""
        asked = super().resources(name)
        if self._workflow.resource_settings.nodes is None:
            del asked["runtime"]
        return asked

    def outputs_of(self, study: str) -> Callable[[Wildcards], list[Path]]:
        def outputs(wildcards: Wildcards) -> list[Path]:
            if study not in self._plan.studies:
                raise self._not_planned()
            return self._plan.study_outputs(study)

        return outputs

    def start(self) -> None:
        """Before the first job."""
        workflow, due = self._workflow, list(self._workflow.dag.needrun_jobs())
        if workflow.local_exec and any(job.resources.get("gpu") for job in due):
            require_gpu()
        lift_default_rate_limit(workflow.scheduler)
        seconds = {job.jobid: sum(self._seconds.get(path, 0) for path in job.output) for job in due}
        if len(due) > 1:
            cores = workflow.cores if workflow.local_exec else workflow.nodes
            progress = Progress(seconds, min(cores, len(due)), logger.info)
            logger.info(progress.opening())
            logger.addFilter(progress)

    def _job(self, name: str) -> Job:
        try:
            job = self._plan.job(name)
        except InputError as error:
            raise WorkflowError(str(error)) from None
        if job is None:
            raise self._not_planned()
        return job

    def _may_use_gpu(self) -> bool:
        return self._plan.supply.packing.uses_gpu

    def _request(self, job: Job) -> str:
        """A request is named by its digest, which a dry run needs only to print or compare it."""
        unseen = self._workflow.dryrun and not self._workflow.output_settings.printshellcmds
        return "" if unseen and not self._freshness.is_current(job) else str(job.request)

    def _not_planned(self) -> WorkflowError:
        return WorkflowError(f"These settings do not make that target. {why_not(self._plan)}")

    def _inputs(self, job: Job) -> list[Any]:
        builds = not self._workflow.dryrun
        if builds and (job.runs or job.reads) and self._general.evidence != "reference":
            share_store()
        current, needs = self._freshness.is_current(job), self._freshness.needs(job)
        if builds and job.runs:
            lacking = sum(not self._plan.supply.shelf.find(name) for name in job.runs)
            self._seconds[str(job.stamp)] = job.seconds * lacking / len(job.runs)
        if not current and any(path.exists() for path in job.declared):
            self._workflow.dag.forcefiles.update(map(str, job.declared))
        if builds and not (current and job.request.exists()):
            self._prepare(job, needs)
        # Snakemake passes over a forced job whose inputs are ancient and about to be made again.
        return [self._ancient(str(path)) if current else str(path) for path in needs]

    def _prepare(self, job: Job, needs: list[Path]) -> None:
        job.write_request()
        self._plan.supply.shelf.seal_format_1()
        for path in needs:
            # Snakemake refuses an output that is older than its input.
            if path.exists() and path.stat().st_mtime > time.time():
                path.touch()


def lift_default_rate_limit(scheduler: Any) -> None:
    """No build nears 100 jobs a second. But under any limit, each finished job leaves a timer that
    wakes the scheduler every second from then on. A user's own limit stays.
    """
    limit = scheduler.job_rate_limiter
    if limit and (limit.max_jobs, limit.timespan) == (100, 1):
        scheduler.job_rate_limiter = None


def _signed[Function: Callable[..., Any]](function: Function) -> Function:
    """Snakemake asks for a function's signature twice on every call, so it is worked out once."""
    function.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    return function


def one_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, names)) or "(?!)"
