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

_MOST_JOINT_SEEDS = 50
_GPU_HOST_MB, _COMPILING_SECONDS = 6000, 300
"""Allowances for the CUDA libraries and torch.compile."""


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
        entry = entries[run]
        kind = (entry.study, run.stage, _on_gpu(run), entry.condition if _is_joined(run) else "")
        groups[_depth(run), *kind, *sorted(users[folder])].append(run)
    jobs: dict[Path, Job] = {}
    for key in sorted(groups):
        for runs in _fill(groups[key], entries.general.pack_seconds):
            job = _job(runs, entries, jobs)
            jobs.update(dict.fromkeys(job.stored, job))
    return jobs


def _depth(run: Run) -> int:
    return 1 + max(map(_depth, run.parents.values()), default=0)


def _on_gpu(run: Run) -> bool:
    return run.settings.get("device") == "cuda"


def _is_joined(run: Run) -> bool:
    """On a CPU, a seed runs alone, so that its result cannot depend on its neighbours."""
    return run.joint and _on_gpu(run)


def _fill(runs: Sequence[Run], most_seconds: float) -> Iterator[list[Run]]:
    """In order of seed, so that adding one leaves the earlier jobs as they were."""
    packed: list[Run] = []
    seconds = 0.0
    for run in sorted(runs, key=lambda run: run.seed):
        full = (
            len(packed) == _MOST_JOINT_SEEDS
            if _is_joined(run)
            else seconds + run.seconds > most_seconds
        )
        if packed and full:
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
    groups = [runs] if _is_joined(first) else [[run] for run in runs]
    return Job(
        f"{entries[first].study}/{first.stage}/{digest([path.as_posix() for path in folders])}",
        "gatedloops.store.produce:produce",
        {
            "groups": [[entries[run] for run in group] for group in groups],
            "joint": sorted({run.function for run in runs if run.joint}),
            "datasets": datasets,
        },
        needs=[*datasets.values(), *(job.stamp for job in parents)],
        stored=folders,
        seconds=sum(run.seconds for run in runs) + _COMPILING_SECONDS * _on_gpu(first),
        memory_mb=max(run.memory_mb for run in runs) + _GPU_HOST_MB * _on_gpu(first),
        gpu=_on_gpu(first),
    )
