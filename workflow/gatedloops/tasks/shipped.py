"""The cognitive tasks as the pipeline ships them."""

from functools import cache

import yaml

from gatedloops.project import ROOT
from gatedloops.tasks.protocol import CognitiveTask, TaskName


@cache
def shipped_tasks() -> dict[TaskName, CognitiveTask]:
    tasks = yaml.safe_load((ROOT / "config/studies/cognitive.yaml").read_bytes())["paper"]["tasks"]
    return {name: CognitiveTask(**values) for name, values in tasks.items()}
