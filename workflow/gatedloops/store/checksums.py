"""The checksums that a stored run carries, in the form that `sha256sum --check` reads."""

import hashlib
import io
import json
from pathlib import Path
from typing import Any

from gatedloops.files import write_text
from gatedloops.store.entries import RECORD

SUMS = "SHA256SUMS"
_BLOCK = 2**16


class Checksums:
    """Of each file as it was when first asked for, and empty if there is no such file.

    Paths may be text, since making a `Path` takes as long as reading a small file.
    """

    def __init__(self) -> None:
        self._known: dict[str, str] = {}

    def __getitem__(self, path: Path | str) -> str:
        if (name := str(path)) not in self._known:
            self._known[name] = _checksum(name)
        return self._known[name]


def _checksum(path: str) -> str:
    found = hashlib.sha256()
    try:
        with io.FileIO(path) as file:
            while block := file.read(_BLOCK):
                found.update(block)
    except (FileNotFoundError, ValueError):  # a damaged list can name no possible file
        return ""
    return found.hexdigest()


def seal(folder: Path) -> None:
    """The record is listed last, so that a list which was cut short shows."""
    sums, record = Checksums(), folder / RECORD
    files = [*sorted(set(folder.glob("[!.]*.*")) - {record}), record]
    write_text(folder / SUMS, "".join(f"{sums[path]}  {path.name}\n" for path in files))


def damage(folder: Path, sums: Checksums) -> Path | None:
    """The first file of a stored run that is missing or has changed. Format 1 had no checksums."""
    try:
        with io.FileIO(f"{folder}/{SUMS}") as file:
            lines = file.readall().decode(errors="replace").splitlines()
    except FileNotFoundError:
        return None if read_record(folder).get("format") == 1 else folder / SUMS
    listed = {name: checksum for checksum, _, name in (line.partition("  ") for line in lines)}
    if "" in listed or RECORD not in listed:
        return folder / SUMS
    return next(
        (folder / name for name in listed if sums[f"{folder}/{name}"] != listed[name]), None
    )


def read_record(folder: Path) -> dict[str, Any]:
    """Empty if it is missing or unreadable."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
