"""Everything that decides one training run on a cognitive task, but for the seed."""

from pathlib import Path

from gatedloops.learning.course import Course
from gatedloops.models.architecture import Architecture
from gatedloops.tasks.protocol import CognitiveTask


class Condition(Course):
    """`coupling` is a built-in name, "gru", or `<file>.py:<function>` with that file's digest."""

    task: CognitiveTask
    coupling: str
    coupling_digest: str = ""
    architecture: Architecture


def coupling_file(coupling: str) -> Path | None:
    return Path(coupling.rpartition(":")[0]) if ":" in coupling else None
