"""From the runs that studies ask for to store entries, packed into jobs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from pydantic_core import to_jsonable_python

from gatedloops.data.catalogue import prepared_path
from gatedloops.pipeline.config import General
from gatedloops.pipeline.job import Job
from gatedloops.store.calls import code_of
from gatedloops.store.digests import digest
from gatedloops.store.entries import Entry
from gatedloops.studies.design import Run, Table

PACK_SECONDS = 60


class Entries:
    """Gives each run its identity."""

    def __init__(self, general: General) -> None:
        self.general = general
        self._known: dict[Run, Entry] = {}

    def __getitem__(self, run: Run) -> Entry:
        if run not in self._known:
            self._known[run] = Entry(
                function=run.function,
                code=code_of(run.function),
                settings=to_jsonable_python(run.settings),
                datasets={name: self.general.datasets[name].digest for name in run.datasets},
                parents={role: self[p].named_by(run.seed) for role, p in run.parents.items()},
                seed=run.seed,
            )
        return self._known[run]


def with_ancestors(runs: Iterable[Run]) -> Iterator[Run]:
    """Parents come before their children. A run may come more than once."""
    for run in runs:
        yield from with_ancestors(run.parents.values())
        yield run


def pack(tables: Mapping[str, Table], entries: Entries) -> dict[Path, Job]:
    """The job that makes each stored folder.

    Runs share a job only if the same tables need them, so that one figure builds alone.
    """
    distinct: dict[Path, Run] = {}
    users: dict[Path, set[str]] = defaultdict(set)
    for name, table in tables.items():
        for run in with_ancestors(table.runs):
            distinct.setdefault(entries[run].folder, run)
            users[entries[run].folder].add(name)
    groups: dict[tuple[object, ...], list[Run]] = defaultdict(list)
    for folder, run in distinct.items():
        groups[_depth(run), entries[run].study, run.stage, *sorted(users[folder])].append(run)
    jobs: dict[Path, Job] = {}
    for key in sorted(groups):
        for runs in _fill(groups[key]):
            job = _job(runs, entries, jobs)
            jobs.update(dict.fromkeys(job.stored, job))
    return jobs


def _depth(run: Run) -> int:
    return 1 + max(map(_depth, run.parents.values()), default=0)


def _fill(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """In order of seed, so that adding one leaves the earlier jobs as they were."""
    packed: list[Run] = []
    seconds = 0.0
    for run in sorted(runs, key=lambda run: run.seed):
        if packed and seconds + run.seconds > PACK_SECONDS:
            yield packed
            packed, seconds = [], 0.0
        packed.append(run)
        seconds += run.seconds
    yield packed


def _job(runs: Sequence[Run], entries: Entries, earlier: Mapping[Path, Job]) -> Job:
    first, folders = runs[0], [entries[run].folder for run in runs]
    catalogue = entries.general.datasets
    datasets = {name: prepared_path(name, catalogue[name]) for run in runs for name in run.datasets}
    parents = [earlier[entries[parent].folder] for run in runs for parent in run.parents.values()]
    return Job(
        f"{entries[first].study}/{first.stage}/{digest([path.as_posix() for path in folders])}",
        "gatedloops.store.produce:produce",
        {"entries": [entries[run] for run in runs], "datasets": datasets},
        needs=[*datasets.values(), *(job.stamp for job in parents)],
        stored=folders,
        seconds=sum(run.seconds for run in runs),
        memory_mb=max(run.memory_mb for run in runs),
        gpu=any(run.settings.get("device") == "cuda" for run in runs),
    )
