"""Everything that decides one training run on a cognitive task, but for the seed."""

from gatedloops.models.architecture import Architecture
from gatedloops.tasks.protocol import CognitiveTask
from gatedloops.training.course import Course


class CognitiveCondition(Course):
    """`coupling` is a built-in name, "gru", or `<file>.py:<function>` with that file's digest."""

    task: CognitiveTask
    coupling: str
    coupling_digest: str = ""
    architecture: Architecture
