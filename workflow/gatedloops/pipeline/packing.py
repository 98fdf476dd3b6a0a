"""The jobs that make runs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from gatedloops.data.catalogue import Dataset, OwnImages, by_name, prepared_path
from gatedloops.data.folder import state_of
from gatedloops.pipeline.config import General
from gatedloops.pipeline.job import Job
from gatedloops.pipeline.runs import Entries, with_ancestors
from gatedloops.store.digests import digest
from gatedloops.store.revisions import study_of
from gatedloops.studies.design import Run, Table

_MOST_JOINT_SEEDS, _LONGEST_LABEL = 50, 60
_JOBS_A_TABLE, _SHORTEST_SECONDS = 8, 10
"""A table is often built alone, and should still fill a few cores, if that is worth their start."""
_GPU_HOST_MB, _COMPILING_SECONDS = 6000, 300
"""Allowances for the CUDA libraries and torch.compile."""


class Packing:
    """Runs share a job only if the same tables need them, so that one figure builds alone.

    A study's runs are packed when the first of them is asked for. `runs` then has them by name.
    """

    def __init__(self, tables: Mapping[str, Table], entries: Entries, general: General) -> None:
        self._tables, self._entries, self._general = tables, entries, general
        self._packed: set[str] = set()
        self.runs: dict[str, Run] = {}
        self._by_run: dict[str, Job] = {}
        self._by_name: dict[str, Job] = {}
        self._depths: dict[Run, int] = {}

    def stages(self) -> dict[tuple[str, str], float]:
        """The seconds of the longest run, for each (study, stage) that has any."""
        longest: dict[tuple[str, str], float] = defaultdict(float)
        for study, runs in self._users.items():
            for run in runs:
                longest[study, run.stage] = max(longest[study, run.stage], run.seconds)
        return longest

    @cached_property
    def uses_gpu(self) -> bool:
        return any(_on_gpu(run) for runs in self._users.values() for run in runs)

    def maker_of(self, run: Run) -> Job:
        self._pack(study_of(run.function))
        return self._by_run[self._entries[run].name]

    def named(self, name: str) -> Job | None:
        if name.startswith("download/") and name not in self._by_name:
            for dataset, data in self._general.datasets.items():
                self._download(dataset, data)
        self._pack(name.partition("/")[0])
        return self._by_name.get(name)

    def downloads(self, runs: Iterable[Run]) -> dict[str, Job]:
        """The jobs that prepare their data, by the names under which the runs find it."""
        wanted = by_name({data for run in runs for data in run.datasets}, self._general.datasets)
        return {name: self._download(name, wanted[name]) for name in sorted(wanted)}

    def _download(self, name: str, data: Dataset | OwnImages) -> Job:
        path, folder = prepared_path(name, data), self._general.data_folder
        if (job_name := f"download/{path.stem}") not in self._by_name:
            state = state_of(data, folder) if isinstance(data, Dataset) else ""
            arguments = {"name": name, "dataset": data, "folder": folder, "state": state}
            function = "gatedloops.data.fetch:download"
            self._by_name[job_name] = Job(job_name, function, arguments, outputs=[path])
        return self._by_name[job_name]

    @cached_property
    def _users(self) -> dict[str, dict[Run, set[str]]]:
        """By study, the tables that rest on each of its runs."""
        users: dict[str, dict[Run, set[str]]] = defaultdict(lambda: defaultdict(set))
        for name, table in self._tables.items():
            for run in with_ancestors(table.runs):
                users[study_of(run.function)][run].add(name)
        return dict(users)

    def _pack(self, study: str) -> None:
        if study in self._packed:
            return
        self._packed.add(study)
        distinct: dict[str, tuple[Run, set[str]]] = {}
        for run, tables in self._users.get(study, {}).items():
            distinct.setdefault(self._entries[run].name, (run, set()))[1].update(tables)
        self.runs |= {name: run for name, (run, _) in distinct.items()}
        groups: dict[tuple[Any, ...], list[Run]] = defaultdict(list)
        seconds: dict[str, float] = defaultdict(float)
        for run, tables in distinct.values():
            together = self._entries[run].condition if _is_joined(run) else ""
            images = "".join(data.digest for data in run.datasets if isinstance(data, OwnImages))
            kind = (run.stage, _on_gpu(run), together, images)
            groups[self._depth(run), *kind, tuple(sorted(tables))].append(run)
            for table in tables:
                seconds[table] += run.seconds
        for key in sorted(groups):
            share = max(seconds[table] for table in key[-1]) / _JOBS_A_TABLE
            most = min(self._general.pack_seconds, max(share, _SHORTEST_SECONDS))
            for runs in _fill(groups[key], most):
                job = self._job(study, runs)
                self._by_name[job.name] = job
                self._by_run.update(dict.fromkeys(job.runs, job))

    def _depth(self, run: Run) -> int:
        """Remembered, since thousands of runs can share a parent that has thousands of its own."""
        if run not in self._depths:
            self._depths[run] = 1 + max(map(self._depth, run.parents.values()), default=0)
        return self._depths[run]

    def _job(self, study: str, runs: Sequence[Run]) -> Job:
        first, names = runs[0], [self._entries[run].name for run in runs]
        downloads = self.downloads(runs)
        parents = [self.maker_of(parent) for run in runs for parent in run.parents.values()]
        groups = [runs] if _is_joined(first) else [[run] for run in runs]
        return Job(
            f"{study}/{first.stage}/{_label(runs)}-{digest(names)[:10]}",
            "gatedloops.store.produce:produce",
            {
                "groups": [[self._entries[run] for run in group] for group in groups],
                "joint": sorted({run.function for run in runs if run.joint}),
                "datasets": {name: job.outputs[0] for name, job in downloads.items()},
            },
            after=[*downloads.values(), *dict.fromkeys(parents)],
            runs=names,
            seconds=sum(run.seconds for run in runs) + _COMPILING_SECONDS * _on_gpu(first),
            memory_mb=max(run.memory_mb for run in runs) + _GPU_HOST_MB * _on_gpu(first),
            gpu=_on_gpu(first),
        )


def _label(runs: Sequence[Run]) -> str:
    """What the runs have in common, and their seeds: `sweep-coba-seeds_42_to_44`."""
    first, last = runs[0], runs[-1]
    words = [first.function.partition(":")[2]] * (len({run.function for run in runs}) == 1)
    for key, value in first.labels.items():
        if value is not None and all(run.labels.get(key) == value for run in runs):
            words.append(value if isinstance(value, str) else f"{key}_{value}")
    text = "-".join(re.sub(r"[^\w.]+", "_", word, flags=re.ASCII) for word in words if word)
    seeds = f"seeds_{first.seed}_to_{last.seed}" if first.seed < last.seed else f"seed_{last.seed}"
    return f"{text[:_LONGEST_LABEL]}-{seeds}".removeprefix(f"{first.stage}-").lstrip("-.")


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
