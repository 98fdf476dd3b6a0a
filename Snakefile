import os
import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.utils import min_version

min_version("9.27")

# A checkout runs its own code, even where another copy of the package is installed.
SOURCE = Path(workflow.basedir, "workflow")
if (SOURCE / "gatedloops").is_dir():
    sys.path.insert(0, str(SOURCE))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(SOURCE), os.getenv("PYTHONPATH")]))

from gatedloops.errors import InputError
from gatedloops.pipeline import config as settings
from gatedloops.pipeline.plan import MANUSCRIPT, Plan

try:
    for path in workflow.overwrite_configfiles or []:
        settings.refuse_repeated_keys(Path(path))
    PLAN = Plan(settings.load(config))
except InputError as error:
    sys.exit(str(error))

if workflow.is_main_process:
    for job in PLAN.jobs.values():
        job.write_request()


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/runs.smk"
include: "workflow/rules/statistics.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/manuscript.smk"


rule all:
    default_target: True
    input:
        MANUSCRIPT,
        "results/claims.csv",
        "results/statistics.csv",
        [PLAN.study_outputs(study) for study in PLAN.studies],


for study in PLAN.studies:

    rule:
        name:
            study
        input:
            PLAN.study_outputs(study),
