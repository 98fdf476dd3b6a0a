"""Every computation, run for a few updates on small stand-in data."""

import os
import pkgutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import yaml
from pydantic_core import to_jsonable_python

from gatedloops.data.fetch import fetch
from gatedloops.pipeline import config
from gatedloops.pipeline.runs import with_ancestors
from gatedloops.project import PACKAGE
from gatedloops.store.calls import call, code_of
from gatedloops.store.digests import digest
from gatedloops.store.tables import write_table
from gatedloops.store.workspace import Workspace
from gatedloops.studies.design import Run, merge
from tools.fingerprints import Fingerprint, fingerprint

STUDIES = PACKAGE / "studies"
_WRITERS = "tests.small_mnist:write", "tests.small_datasets:write"


class BriefRuns:
    """One seed of each study's tiny.yaml, and of each change to that in its brief.yaml.

    `runs` has them by function and then by a key that leaves all code out.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._made = folder, dict[tuple[str, str], Path]()
        mnist, others = (pkgutil.resolve_name(writer)(folder) for writer in _WRITERS)
        self._data = {"data_folder": str(folder), "datasets": {"mnist": mnist, **others}}
        self._general = config.load(self._data).general
        self.runs: dict[str, dict[str, Run]] = defaultdict(dict)
        for run in with_ancestors(self._planned()):
            self.runs[run.function].setdefault(self._key(run), run)

    def fingerprints(self, function: str) -> dict[str, Fingerprint]:
        with mock.patch("gatedloops.training.loop.CHECKPOINT_SECONDS", 0):
            return {key: fingerprint(self._make(run)) for key, run in self.runs[function].items()}

    def _planned(self) -> Iterator[Run]:
        tiny = {name: _read(name, "tiny") or {} for name in config.study_names()}
        for name in tiny:
            for changes in [{}, *(_read(name, "brief") or [])]:
                settings = merge(tiny, {name: {"seeds": 1, **changes}})
                for table in config.study(name, "laptop", settings).tables("cpu").values():
                    yield from table.runs

    def _key(self, run: Run) -> str:
        data = [self._general.datasets[name].digest for name in run.datasets]
        parents = {role: self._key(parent) for role, parent in run.parents.items()}
        return digest([to_jsonable_python(run.settings), data, parents, run.seed])

    def _make(self, run: Run) -> Path:
        if (key := (run.function, self._key(run))) not in self._made:
            parents = {role: self._make(parent) for role, parent in run.parents.items()}
            folder = self._made[key] = self._folder / str(len(self._made))
            folder.mkdir()
            workspace = Workspace(
                run.seed, folder, parents, {n: self._fetch(n) for n in run.datasets}
            )
            given = [workspace] if run.joint else workspace
            settings = to_jsonable_python(run.settings)
            tables = call(run.function, code_of(run.function), given, **settings)
            for name, table in (tables[0] if run.joint else tables).items():
                write_table(table, folder / f"{name}.csv")
        return self._made[key]

    def _fetch(self, name: str) -> Path:
        apart = {"GATEDLOOPS_CACHE": str(self._folder / "cache"), "GATEDLOOPS_SOURCES": "folder"}
        with mock.patch.dict(os.environ, apart):
            return fetch(name, self._general.datasets[name], self._folder)


def _read(study: str, name: str) -> Any:
    path = STUDIES / study / f"{name}.yaml"
    return yaml.safe_load(path.read_bytes()) if path.exists() else None
