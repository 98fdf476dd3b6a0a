"""Getting a data set from the first source that has it."""

import importlib
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from gatedloops.data import prepared, registries, sources
from gatedloops.data.catalogue import Dataset, prepared_path
from gatedloops.errors import InputError
from gatedloops.files import cache_folder, replacing

log = logging.getLogger(__name__)
Attempt = Callable[[], Path]


def download(name: str, dataset: Dataset, folder: Path) -> None:
    """The job: put the prepared data among the results, where compute nodes can read it."""
    cached = fetch(name, dataset, folder)
    with replacing(prepared_path(name, dataset)) as temporary:
        shutil.copyfile(cached, temporary)


def fetch(name: str, dataset: Dataset, folder: Path) -> Path:
    """The prepared file in the user's cache, made if it is missing or damaged.

    `gatedloops.data.<name>` reads the raw files, with `read_canonical` and `read_copy`.
    """
    cached = cache_folder() / "data" / prepared_path(name, dataset).name
    if not _is_intact(cached, dataset):
        with tempfile.TemporaryDirectory() as scratch:
            arrays = _Search(name, dataset, folder.expanduser().absolute(), Path(scratch)).arrays()
        if (found := prepared.digest_of(arrays)) != dataset.digest:
            raise InputError(f"{name} was prepared with digest {found}, not {dataset.digest}")
        prepared.save(arrays, cached)
    return cached


def _is_intact(path: Path, dataset: Dataset) -> bool:
    try:
        return prepared.digest_of(prepared.load(path)) == dataset.digest
    except (FileNotFoundError, InputError):
        return False


class _Search:
    def __init__(self, name: str, dataset: Dataset, folder: Path, scratch: Path) -> None:
        self.name, self.dataset, self.folder, self.scratch = name, dataset, folder, scratch
        self.allowed = sources.allowed_sources()
        self.failures: list[str] = []

    def arrays(self) -> prepared.Arrays:
        reader = importlib.import_module(f"gatedloops.data.{self.name}")
        files = {file: self._first(self._in_folder(file)) for file in self.dataset.files}
        missing = [file for file, path in files.items() if path is None]
        while missing and (path := self._first(self._on_hosts(missing[0]))):
            files[missing.pop(0)] = path
        if not missing:
            return reader.read_canonical(files)
        if archive := self._first(self._copies()):
            return reader.read_copy(archive)
        wanted = [file for file, path in files.items() if not path or self.scratch in path.parents]
        raise InputError(self._advice(wanted))

    def _first(self, attempts: Iterator[Attempt]) -> Path | None:
        for attempt in attempts:
            try:
                path = attempt()
            except sources.UnavailableError as error:
                self.failures.append(str(error))
            else:
                log.info("%s: verified %s", self.name, path.name)
                return path
        return None

    def _in_folder(self, file: str) -> Iterator[Attempt]:
        if "folder" not in self.allowed:
            return
        known = self.dataset.files[file]
        yield partial(sources.from_folder, self.folder / file, known.sha256)
        unpacked = self.folder / file.removesuffix(".gz")
        if known.unpacked_sha256 and unpacked.exists():
            yield partial(sources.from_folder, unpacked, known.unpacked_sha256)

    def _on_hosts(self, file: str) -> Iterator[Attempt]:
        sha256 = self.dataset.files[file].sha256
        for host in self.dataset.hosts if "host" in self.allowed else []:
            yield partial(sources.from_host, host, file, sha256, self.scratch)

    def _copies(self) -> Iterator[Attempt]:
        if (copy := self.dataset.registry_copy) and "registry" in self.allowed:
            yield partial(registries.from_registry, copy, self.scratch)

    def _advice(self, files: list[str]) -> str:
        host = self.dataset.hosts[0].rstrip("/")
        lines = [f"Cannot get {self.name}. Put these files in {self.folder} and run again:"]
        lines += [f"  {file}  from  {host}/{file}" for file in files]
        lines += [f"Or go without it, by adding {self.name} to the setting `skip`."]
        lines += [f"Tried (sources: {', '.join(s for s in sources.SOURCES if s in self.allowed)}):"]
        return "\n".join(lines + [f"  {failure}" for failure in self.failures])
