"""Builds in the current folder and process. They run the jobs that Snakemake would."""

from gatedloops.pipeline import config
from gatedloops.pipeline.freshness import Freshness
from gatedloops.pipeline.plan import Plan


def due(changes, *targets):
    """The jobs that must run, in order. A target is a job's name, or a table's."""
    plan = Plan(config.load(changes))
    freshness, jobs = Freshness(plan.supply.shelf), {}

    def visit(job):
        if job.name not in jobs and not freshness.is_current(job):
            needs = set(freshness.needs(job))
            for before in job.after:
                if needs & set(before.declared):
                    visit(before)
            jobs[job.name] = job

    for target in targets:
        visit(plan.job(plan.tabulating(target) if target in plan.tables else target))
    plan.supply.shelf.seal_format_1()
    return list(jobs.values())


def build(changes, *targets):
    """Returns the kinds of job that ran, such as `ping/train` or `tabulate/ping`."""
    jobs = due(changes, *targets)
    for job in jobs:
        job.run()
    return {"/".join(job.name.split("/")[:2]) for job in jobs if "download" not in job.name}
