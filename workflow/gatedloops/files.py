"""Where the per-user cache is, and how files are written."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from gatedloops.errors import InputError


def cache_folder() -> Path:
    """The folder for downloads and compiled kernels, shared by all of a user's projects."""
    chosen = os.environ.get("GATEDLOOPS_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("gatedloops")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary name that becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}-{path.name}")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def require_unchanged(path: Path, digest: str) -> None:
    """For a user's file whose digest is part of a run's identity."""
    if file_digest(path) != digest:
        raise InputError(f"{path} changed after this job was planned; run the command again")


def write_text(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8")
