"""Who is using the store. A hold is a lock on one byte of one file, and ends with its process."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from gatedloops.errors import InputError
from gatedloops.store.digests import digest
from gatedloops.store.entries import STORE

log = logging.getLogger(__name__)
_HELD = (BlockingIOError, PermissionError)


@cache
def _file(store: Path) -> int:
    """It is never closed, which would end every hold of this process."""
    store.mkdir(parents=True, exist_ok=True)
    return os.open(store / ".holds", os.O_RDWR | os.O_CREAT, 0o666)


def share_store() -> None:
    """For a build, and each of its jobs."""
    fcntl.lockf(_file(STORE.absolute()), fcntl.LOCK_SH, 1)


@contextmanager
def owning_store() -> Iterator[None]:
    file = _file(STORE.absolute())
    try:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1)
    except _HELD:
        raise InputError(f"A build is using {STORE}. Nothing was deleted.") from None
    try:
        yield
    finally:
        fcntl.lockf(file, fcntl.LOCK_UN, 1)


@contextmanager
def holding(name: str) -> Iterator[None]:
    """Waits for any other process that holds this name."""
    file, byte = _file(STORE.absolute()), 1 + int(digest(name)[:12], 16)
    try:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, byte)
    except _HELD:
        log.info("waiting for another build, which is making %s", name)
        fcntl.lockf(file, fcntl.LOCK_EX, 1, byte)
    try:
        yield
    finally:
        fcntl.lockf(file, fcntl.LOCK_UN, 1, byte)
