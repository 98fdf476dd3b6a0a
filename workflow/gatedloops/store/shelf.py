"""Finding stored runs."""

import os
from collections.abc import Iterator
from pathlib import Path

from gatedloops.store import weight_sums
from gatedloops.store.checksums import SUMS, Checksums, damage, seal
from gatedloops.store.entries import STORE
from gatedloops.store.format_1 import Format1


class Shelf:
    """The store as it is when each run is first asked for. A run is named as by `Entry.name`."""

    def __init__(self, checksums: Checksums | None = None) -> None:
        self.checksums, self._format_1 = checksums or Checksums(), Format1()
        self._found: dict[str, Path | None] = {}
        self._older: list[Path] = []

    def find(self, name: str) -> Path | None:
        """The run's folder, if it is finished and whole."""
        if name not in self._found:
            self._found[name] = folder = next(filter(self._is_whole, self.places(name)), None)
            if folder and str(folder) != f"{STORE}/{name}":
                self._older.append(folder)
        return self._found[name]

    def folder(self, name: str) -> Path:
        """Where the run is, or else where it will be."""
        return self.find(name) or STORE / name

    def places(self, name: str) -> Iterator[Path]:
        """The folders that hold the run, whole or not."""
        condition, _, seed = name.rpartition("/")
        if self._holds(condition, seed):
            yield STORE / name
        for older in self._format_1.conditions(condition):
            if self._holds(older, seed):
                yield STORE / older / seed

    def _is_whole(self, folder: Path) -> bool:
        if damaged := damage(folder, self.checksums):
            weight_sums.forget()
        return not damaged

    def _holds(self, condition: str, seed: str) -> bool:
        return os.path.isdir(f"{STORE}/{condition}/{seed}")  # noqa: PTH112

    def seal_format_1(self) -> None:
        """Give checksums to the runs found so far that have none."""
        while self._older:
            if not ((folder := self._older.pop()) / SUMS).exists():
                seal(folder)
