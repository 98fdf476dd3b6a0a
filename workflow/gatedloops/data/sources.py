"""Where data may come from, and what the sources share."""

import hashlib
import os
import sys
from pathlib import Path

from gatedloops.errors import InputError

SOURCES = ("folder", "host", "registry")
REPORT_S = 5.0
"""The time between reports of a download's progress."""


class UnavailableError(Exception):
    """This source cannot give the file. Another may."""


def allowed_sources() -> set[str]:
    named = os.environ.get("GATEDLOOPS_SOURCES", "").lower().replace(",", " ").split()
    if unknown := set(named) - set(SOURCES):
        raise InputError(
            f"GATEDLOOPS_SOURCES names {', '.join(sorted(unknown))}; "
            f"choose from {', '.join(SOURCES)}"
        )
    return set(named or SOURCES)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def verified(path: Path, sha256: str) -> Path:
    if not path.is_file():
        raise UnavailableError(f"{path}: not there")
    if sha256_of(path) != sha256:
        raise UnavailableError(f"{path}: wrong checksum, so it is damaged or another file")
    return path


def report(progress: str) -> None:
    """Not through `logging`, which would hide it from users of the Python interface."""
    print(progress, file=sys.stderr, flush=True)
