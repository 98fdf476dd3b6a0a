"""Getting one verified file from a folder or a host."""

import os
from pathlib import Path

import pooch

from gatedloops.errors import InputError

SOURCES = ("folder", "host", "registry")
_TIMEOUT_S = (10, 60)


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


def from_folder(path: Path, sha256: str) -> Path:
    if not path.is_file():
        raise UnavailableError(f"{path}: not there")
    if pooch.file_hash(str(path)) != sha256:
        raise UnavailableError(f"{path}: wrong checksum, so it is damaged or another file")
    return path


def from_host(host: str, name: str, sha256: str, scratch: Path) -> Path:
    store = pooch.create(scratch, host, registry={name: sha256}, retry_if_failed=1)
    try:
        return Path(store.fetch(name, downloader=pooch.HTTPDownloader(timeout=_TIMEOUT_S)))
    except OSError as error:
        raise UnavailableError(f"{store.get_url(name)}: {error}") from error
    except ValueError as error:
        raise UnavailableError(f"{store.get_url(name)}: wrong checksum") from error
