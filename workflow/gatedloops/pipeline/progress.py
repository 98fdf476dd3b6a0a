"""What a build will cost, and how long it has left."""

import logging
import time
from collections.abc import Callable, Mapping

_OVERHEAD_SECONDS, _REPORT_SECONDS = 3, 10
"""The first is for a job's imports, and is all that a table or a figure is given."""


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class Progress(logging.Filter):
    """A filter for Snakemake's logger, which speaks up as jobs finish.

    `jobs` has the estimated seconds of each one's runs, by its number. The pace so far corrects
    those estimates.
    """

    def __init__(self, jobs: Mapping[int, float], cores: int, say: Callable[[str], None]) -> None:
        self._left = {job: seconds + _OVERHEAD_SECONDS for job, seconds in jobs.items()}
        self._cores, self._say = cores, say
        self._work, self._expected = sum(self._left.values()), self._wait()
        self._started = self._reported = time.monotonic()

    def opening(self) -> str:
        work, wait = duration(self._work), duration(self._expected)
        return f"This build is about {work} of work: {wait} on {self._cores} of the cores."

    def filter(self, record: logging.LogRecord) -> bool:
        now, finished = time.monotonic(), self._left.pop(getattr(record, "job_id", -1), None)
        if finished and self._left and now - self._reported > _REPORT_SECONDS:
            self._reported, share = now, 1 - sum(self._left.values()) / self._work
            # The estimated pace and the measured one, weighted by the work that is left and done.
            pace = 1 - share + (now - self._started) / self._expected
            self._say(f"{share:.0%} of the work done; about {duration(pace * self._wait())} left")
        return True

    def _wait(self) -> float:
        return max([sum(self._left.values()) / self._cores, *self._left.values()])
