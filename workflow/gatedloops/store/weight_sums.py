"""The checksums of stored weights, kept from one build to the next. They are most of the store."""

import json
import os
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from gatedloops.files import write_text
from gatedloops.store.checksums import Checksums

KEPT = Path(".snakemake/weight_sums.json")
_SETTLED_SECONDS = 2
"""A file that is younger could change again within the same tick of its clock."""


class KeptChecksums(Checksums):
    """For planning. Weights are read again if anything has written, replaced or touched them.

    Only a fault of the disk itself passes unseen. Whatever uses weights reads them afresh, and
    calls `forget` if they are damaged.
    """

    def __init__(self) -> None:
        super().__init__()
        self._path, self._found = KEPT.absolute(), dict[str, list[str]]()

    def __getitem__(self, path: Path | str) -> str:
        if not (name := str(path)).endswith(".safetensors"):
            return super().__getitem__(name)
        try:
            status = os.stat(name)  # noqa: PTH116
        except (FileNotFoundError, ValueError):
            return ""
        state = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        match self._kept.get(name):
            case [kept, str(checksum)] if kept == state:
                return checksum
        checksum = Checksums()[name]
        if status.st_ctime < time.time() - _SETTLED_SECONDS:
            self._found[name] = [state, checksum]
        return checksum

    def keep(self) -> None:
        if self._found:
            with suppress(OSError):
                write_text(self._path, json.dumps(self._read() | self._found))

    @cached_property
    def _kept(self) -> dict[str, list[str]]:
        return self._read()

    def _read(self) -> dict[str, list[str]]:
        try:
            return dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}


def forget() -> None:
    with suppress(OSError):
        KEPT.unlink()
