"""Everything that decides one training run on a cognitive task, but for the seed."""

from gatedloops.learning.course import Course
from gatedloops.models.architecture import Architecture
from gatedloops.tasks.protocol import CognitiveTask


class Condition(Course):
    """`coupling` is a built-in name, "gru", or `<file>.py:<function>` with that file's digest."""

    task: CognitiveTask
    coupling: str
    coupling_digest: str = ""
    architecture: Architecture
