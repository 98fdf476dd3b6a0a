"""The changes to the settings that Snakemake's command line asks for."""

from pathlib import Path
from typing import Any

from gatedloops.yaml_files import refuse_repeated_keys


def changes_of(workflow: Any) -> dict[str, Any]:
    """`workflow` is Snakemake's."""
    for path in workflow.overwrite_configfiles or []:
        refuse_repeated_keys(Path(path))
    return workflow.config
