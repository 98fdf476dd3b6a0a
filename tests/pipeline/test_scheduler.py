"""Snakemake's scheduler sleeps while our jobs run."""

import pytest

from gatedloops.project import ROOT
from tests.project_copy import Project

REPORTING = f"""
rule nothing:
    shell: "true"

include: "{ROOT / "Snakefile"}"

onsuccess:
    import threading
    timers = sum(isinstance(each, threading.Timer) for each in threading.enumerate())
    limit = workflow.scheduler.job_rate_limiter
    print(f"limit {{limit and limit.max_jobs}}, timers {{timers}}")
"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], "limit None, timers 0"), (["--max-jobs-per-timespan", "7/1s"], "limit 7,")],
)
def test_only_a_users_own_rate_limit_wakes_it(tmp_path, tiny, options, expected):
    (tmp_path / "Snakefile").write_text(REPORTING)
    project = Project(tmp_path, tiny)
    project.run("nothing", *options)
    assert expected in project.said
