import math
import re

PYTHON = sys.executable
# Progress goes to the terminal as well as to the log.
RUN_JOB = "{PYTHON:q} -P -u -m gatedloops.pipeline.job {input[0]:q} 2>&1 | tee {log:q}"


def planned(name, read):
    """A function of the wildcards that reads something from the job which they name."""

    def look_up(wildcards):
        if (job := PLAN.jobs.get(name.format(**wildcards))) is None:
            raise WorkflowError("These settings do not make that file. Check its name and scale.")
        return read(job)

    return look_up


def inputs_of(name):
    return planned(name, lambda job: job.inputs())


def minutes(job):
    """With room for a slow core, and for starting up."""
    return 10 + math.ceil(4 * job.seconds / 60)


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"
