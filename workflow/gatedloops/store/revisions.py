"""Which computation a function's code stands for, according to its study's lock."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gatedloops.project import PACKAGE
from gatedloops.store.calls import code_of
from gatedloops.store.digests import digest


class Version(NamedTuple):
    """`revision` outlasts edits that keep the results within rounding."""

    code: str
    revision: str


def study_of(function: str) -> str:
    return function.split(".")[2]


def lock_path(study: str) -> Path:
    return PACKAGE / "studies" / study / "lock.json"


@cache
def locked(study: str) -> dict[str, Version]:
    """By function. A study need not have a lock."""
    path = lock_path(study)
    functions = json.loads(path.read_bytes()) if path.exists() else {}
    return {name: Version(found["code"], found["revision"]) for name, found in functions.items()}


@cache
def version_of(function: str) -> Version:
    """Code that the lock does not know is a revision of its own."""
    code, version = code_of(function), locked(study_of(function)).get(function)
    if version and version.code == code:
        return version
    return Version(code, digest([function, code]))


def is_edited(function: str) -> bool:
    """Whether its study has a lock, and the function's code is not the locked one."""
    lock = locked(study_of(function))
    return bool(lock) and lock.get(function) != version_of(function)
