import math
import re

PYTHON = sys.executable
# Progress goes to the terminal as well as to the log.
RUN_JOB = "{PYTHON:q} -P -u -m gatedloops.pipeline.job {input[0]:q} 2>&1 | tee {log:q}"


def planned(name, read):
    """A function of the wildcards that reads something from the job which they name."""
    return lambda wildcards: read(PLAN.jobs[name.format(**wildcards)])


def inputs_of(name):
    return planned(name, lambda job: job.inputs())


def minutes(job):
    """With room for a slow core, and for starting up."""
    return 10 + math.ceil(4 * job.seconds / 60)


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"
