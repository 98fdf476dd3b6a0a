"""What a build will cost, and how long it has left."""

import logging
import time
from collections.abc import Callable, Mapping
from typing import Any

_OVERHEAD_SECONDS, _REPORT_SECONDS = 3, 10
"""The first is for a job's imports, and is all that a table or a figure is given."""


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class Progress(logging.Filter):
    """A filter for Snakemake's logger, which speaks up after jobs have finished.

    `jobs` has the estimated seconds of each one's runs. The pace so far corrects those estimates.
    """

    def __init__(
        self,
        jobs: Mapping[Any, float],
        cores: int,
        finished: Callable[[Any], bool],
        say: Callable[[str], None],
    ) -> None:
        self._jobs = {job: seconds + _OVERHEAD_SECONDS for job, seconds in jobs.items()}
        self._cores, self._finished, self._say = cores, finished, say
        self._started = self._reported = time.monotonic()

    def opening(self) -> str:
        work, wait = sum(self._jobs.values()), self._wait(list(self._jobs.values()))
        cores = f"{self._cores} core{'s' * (self._cores > 1)}"
        return f"This build is about {duration(work)} of work: {duration(wait)} on {cores}."

    def filter(self, record: logging.LogRecord) -> bool:
        now = time.monotonic()
        if hasattr(record, "done") and now - self._reported > _REPORT_SECONDS:
            self._reported = now
            left = [seconds for job, seconds in self._jobs.items() if not self._finished(job)]
            share = 1 - sum(left) / sum(self._jobs.values())
            whole, elapsed = self._wait(list(self._jobs.values())), now - self._started
            pace = (
                1 - share + elapsed / whole
            )  # the estimate's, and the measured one's by its share
            if left:
                self._say(
                    f"{share:.0%} of the work done; about {duration(pace * self._wait(left))} left"
                )
        return True

    def _wait(self, jobs: list[float]) -> float:
        return max([sum(jobs) / self._cores, *jobs])
