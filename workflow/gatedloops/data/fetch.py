"""Getting a data set from the first source that has it."""

import importlib
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from gatedloops.data import images, prepared, sources
from gatedloops.data.catalogue import Dataset, OwnImages, prepared_path
from gatedloops.data.folder import verified_files
from gatedloops.data.hosts import TooSlowError, from_host
from gatedloops.data.registries import from_registry
from gatedloops.errors import InputError

Attempt = Callable[[], Path]


def download(name: str, dataset: Dataset | OwnImages, folder: Path, state: str = "") -> None:
    """The job: put the prepared data among the results, where compute nodes can read it.

    `state`, from `folder.state_of`, only makes the job run again when the user's files change.
    """
    if isinstance(dataset, OwnImages):
        prepared.save(images.as_described(dataset), prepared_path(name, dataset))
    else:
        prepared.copy(fetch(name, dataset, folder), prepared_path(name, dataset))


def fetch(name: str, dataset: Dataset, folder: Path) -> Path:
    """The prepared file in the user's cache, made if it is missing or damaged.

    `gatedloops.data.<name>` reads the raw files, with `read_canonical` and `read_copy`.
    """
    search = _Search(name, dataset, folder.expanduser().absolute())
    cached = prepared.cached_copy(prepared_path(name, dataset))
    if not prepared.intact(cached):
        with tempfile.TemporaryDirectory() as scratch:
            arrays = search.arrays(Path(scratch))
        if (found := prepared.digest_of(arrays)) != dataset.digest:
            raise InputError(f"{name} was prepared with digest {found}, not {dataset.digest}")
        prepared.save(arrays, cached)
    return cached


class _Search:
    """Making one checks the user's files, whether or not they turn out to be needed."""

    def __init__(self, name: str, dataset: Dataset, folder: Path) -> None:
        self.name, self.dataset, self.folder = name, dataset, folder
        self.allowed = sources.allowed_sources()
        self.reader = importlib.import_module(f"gatedloops.data.{name}")
        self.failures: list[str] = []
        self.any_slow = False
        self.read: prepared.Arrays | None = None
        self.own = verified_files(name, dataset, folder, self._digest_of)

    def _digest_of(self, files: Mapping[str, Path]) -> str:
        self.read = arrays = self.reader.read_canonical(files)
        return prepared.digest_of(arrays)

    def arrays(self, scratch: Path) -> prepared.Arrays:
        files = dict(self.own)
        if self._complete(files, scratch, patient=False):
            return self.read or self.reader.read_canonical(files)
        if archive := self._first(self._copies(scratch)):
            return self.reader.read_copy(archive)
        if self.any_slow and self._complete(files, scratch, patient=True):
            return self.reader.read_canonical(files)
        raise InputError(self._advice())

    def _complete(self, files: dict[str, Path], scratch: Path, patient: bool) -> bool:
        """Add those that the hosts can give. Returns whether that is all of them."""
        hosts = self.dataset.hosts if "host" in self.allowed else []
        for file, known in self.dataset.files.items():
            attempts = (partial(from_host, h, file, known.sha256, scratch, patient) for h in hosts)
            if not (path := files.get(file) or self._first(attempts)):
                return False
            files[file] = path
        return True

    def _first(self, attempts: Iterable[Attempt]) -> Path | None:
        for attempt in attempts:
            try:
                return attempt()
            except sources.UnavailableError as error:
                sources.report(f"Giving up on {error}")
                self.failures.append(str(error))
                self.any_slow |= isinstance(error, TooSlowError)
        return None

    def _copies(self, scratch: Path) -> Iterator[Attempt]:
        if (copy := self.dataset.registry_copy) and "registry" in self.allowed:
            yield partial(from_registry, copy, scratch)

    def _advice(self) -> str:
        host = self.dataset.hosts[0].rstrip("/")
        lines = [f"Cannot get {self.name}. Put these files in {self.folder} and run again:"]
        lines += [f"  {f}  from  {host}/{f}" for f in self.dataset.files if f not in self.own]
        lines += [f"Or go without it, by adding {self.name} to the setting `skip`."]
        lines += [f"Sources tried: {', '.join(s for s in sources.SOURCES if s in self.allowed)}"]
        return "\n".join(lines + [f"  {failure}" for failure in self.failures])
