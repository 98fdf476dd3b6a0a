import atexit
import gc
import os
import sys
from pathlib import Path

from snakemake_interface_executor_plugins.settings import DeploymentMethod
from snakemake.utils import min_version

min_version("9.27")

# Planning keeps nearly all that it makes, so searching it for garbage is a waste, at the end too.
gc.freeze()
gc.set_threshold(5_000_000)
atexit.register(gc.freeze)

PYTHON = sys.executable
ENVIRONMENT = str(Path(workflow.basedir, "envs", "environment.yaml"))

# A checkout runs its own code, even where another copy of the package is installed.
SOURCE = Path(workflow.basedir, "workflow")
if Path(SOURCE, "gatedloops").is_dir():
    sys.path.insert(0, str(SOURCE))
    os.environ.update(
        PYTHONPATH=os.pathsep.join(filter(None, [str(SOURCE), os.getenv("PYTHONPATH")]))
    )
    if DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method:
        PYTHON = ["env", "PYTHONPATH=" + os.getenv("PYTHONPATH"), "python"]  # Snakemake unsets it

from gatedloops.plotting.catalogue import all_figures
from gatedloops.pipeline import config as settings
from gatedloops.pipeline.invocation import changes_of
from gatedloops.pipeline.job import explained, request_for_runs
from gatedloops.pipeline.plan import MANUSCRIPT, SUPPLEMENT, Plan
from gatedloops.pipeline.rules import RUN_JOB, NodeRules, Rules, one_of
from gatedloops.pipeline.targets import check_targets

with explained():
    SETTINGS = settings.load(changes_of(workflow))
    if workflow.remote_exec:
        RULES = NodeRules(SETTINGS.general)
    else:
        PLAN = Plan(SETTINGS)
        RULES = Rules(PLAN, workflow, ancient)


include: "workflow/rules/runs.smk"


if not workflow.remote_exec:

    include: "workflow/rules/data.smk"
    include: "workflow/rules/store.smk"
    include: "workflow/rules/tables.smk"
    include: "workflow/rules/statistics.smk"
    include: "workflow/rules/figures.smk"
    include: "workflow/rules/manuscript.smk"
    include: "workflow/rules/sweeps.smk"
    include: "workflow/rules/studies.smk"

    rule all:
        default_target: True
        input:
            MANUSCRIPT,
            SUPPLEMENT,
            "results/claims.csv",
            "results/statistics.csv",
            PLAN.sweep_outputs(),
            [PLAN.study_outputs(study) for study in PLAN.studies],

    with explained():
        if Path(sys.argv[0]).stem in ("snakemake", "gatedloops", "__main__"):
            check_targets(sys.argv[1:], PLAN, [each.name for each in workflow.rules])


onstart:
    RULES.start()
