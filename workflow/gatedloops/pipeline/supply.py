"""Where the runs behind tables come from: the store, the evidence, or jobs that make them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from gatedloops.data.folder import version_of
from gatedloops.pipeline import reference
from gatedloops.pipeline.config import General
from gatedloops.pipeline.job import Job
from gatedloops.pipeline.packing import Packing
from gatedloops.pipeline.runs import Entries
from gatedloops.store import evidence
from gatedloops.store.calls import code_of
from gatedloops.store.joins import Source, Stack
from gatedloops.store.shelf import Shelf
from gatedloops.store.weight_sums import KeptChecksums
from gatedloops.studies.design import Run, Table


class Supply:
    """`made` has, by table, the runs that must be in the store."""

    def __init__(self, made: Mapping[str, Table], entries: Entries, general: General) -> None:
        self.made, self._entries, self._evidence = made, entries, general.evidence
        self.checksums = KeptChecksums()
        self.shelf, self.packing = Shelf(self.checksums), Packing(made, entries, general)
        self.source = cache(self._source)

    def job(self, name: str) -> Job | None:
        job = self.packing.named(name.removeprefix("keep/"))
        return self._keeping(job) if job and name.startswith("keep/") else job

    def _source(self, run: Run) -> Source:
        entry = self._entries[run]
        if self._evidence:
            return Source(evidence.file_of(entry.condition), run.seed)
        return Source(self.shelf.folder(entry.name), run.seed)

    def makers(self, runs: Iterable[Run]) -> list[Job]:
        if self._evidence == "extend":
            lacking = reference.lacking(runs, self._entries)
            return list(map(self._keeping, dict.fromkeys(map(self.packing.maker_of, lacking))))
        return list(dict.fromkeys(map(self.packing.maker_of, runs))) if self.made else []

    def stack(self, table: Table) -> Stack:
        runs = [(self.source(run), dict(run.labels)) for run in table.runs]
        if not table.summary:
            return Stack(runs, table.part, None)
        return Stack(runs, table.part, (table.summary, code_of(table.summary), {**table.settings}))

    def reading(
        self, name: str, function: str, arguments: Any, tables: Sequence[Table], *outputs: Path
    ) -> Job:
        """A job that reads the runs of these tables.

        The user's files in the data folder are checked first, even if every run is stored.
        """
        runs = [run for table in tables for run in table.runs]
        downloads = self.packing.downloads([] if self._evidence else runs).values()
        checks = [job for job in downloads if job.arguments["state"] not in ("", version_of())]

        def reads() -> list[Path | str]:
            files = [self.source(run).file(table.part) for table in tables for run in table.runs]
            return [*dict.fromkeys(files), *(job.outputs[0] for job in checks)]

        return Job(name, function, arguments, self.makers(runs) + checks, reads, outputs)

    def _keeping(self, maker: Job) -> Job:
        runs = {name: list(self.packing.runs[name].unshipped) for name in maker.runs}
        return Job(f"keep/{maker.name}", "gatedloops.store.evidence:keep", {"runs": runs}, [maker])
