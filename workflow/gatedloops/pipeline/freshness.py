"""Which jobs must run. Contents decide, and never dates."""

from pathlib import Path

from gatedloops.pipeline.job import Job
from gatedloops.store.shelf import Shelf


class Freshness:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._current: dict[str, bool] = {}

    def is_current(self, job: Job) -> bool:
        if job.name not in self._current:
            self._current[job.name] = self._is_current(job)
        return self._current[job.name]

    def needs(self, job: Job) -> list[Path]:
        """Its inputs in the workflow. Runs that are all stored, and their data, are left out."""
        makers = {before.name: before for before in job.after}.values()
        stamps = [maker.stamp for maker in makers if not (maker.outputs or self.is_current(maker))]
        files = [path for maker in makers for path in maker.outputs]
        if job.runs:
            return stamps + (files if not all(map(self._shelf.find, job.runs)) else [])
        read = set(map(str, job.reads if files else ()))
        return stamps + sorted({path for path in files if str(path) in read})

    def _is_current(self, job: Job) -> bool:
        if job.runs:
            parents = (before for before in job.after if before.runs)
            return all(map(self._shelf.find, job.runs)) and all(map(self.is_current, parents))
        return (
            bool(job.outputs)
            and all(map(self.is_current, job.after))
            and job.stamp.exists()
            and job.stamp.read_bytes() == job.receipt(self._shelf.checksums).encode()
        )
