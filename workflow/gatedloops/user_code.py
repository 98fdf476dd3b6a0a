"""A function in a user's file, named as `<file>.py:<function>`."""

import runpy
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from gatedloops.errors import InputError
from gatedloops.files import file_digest, require_unchanged


def is_users(name: str) -> bool:
    return ":" in name


def digest_of(name: str) -> str:
    """Empty for a built-in name. It is part of a run's identity, so that an edit retrains."""
    if not is_users(name):
        return ""
    if not (path := Path(name.rpartition(":")[0])).is_file():
        raise ValueError(f"there is no file {path}")
    return file_digest(path)


@cache
def load(name: str, digest: str) -> Callable[..., Any]:
    path, _, function = name.rpartition(":")
    require_unchanged(Path(path), digest)
    if not callable(found := runpy.run_path(path).get(function)):
        raise InputError(f"{name} is not a function")
    return found
