"""What was learned from parsing a source file, kept in the cache under that file's content."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from gatedloops import syntax
from gatedloops.files import cache_folder, replacing


def remembered(read: Callable[[bytes, Path], Any], path: Path) -> Any:
    """`read(source, path)`, which gives JSON's values and uses the path only in errors.

    Parsing the package would take a third of a short job, and of a build with nothing to do.
    """
    source = path.read_bytes()
    key = hashlib.sha256(_version(read) + source).hexdigest()[:32]
    kept = cache_folder() / f"parsed/{key}"
    with suppress(OSError):
        stored = kept.read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            return json.loads(stored[32:])
    content = json.dumps(read(source, path)).encode()
    with suppress(OSError), replacing(kept) as temporary:
        temporary.write_bytes(hashlib.sha256(content).digest() + content)
    return json.loads(content)


@cache
def _version(read: Callable[..., Any]) -> bytes:
    files = (read.__code__.co_filename, syntax.__file__)
    return hashlib.sha256(b"".join(Path(file).read_bytes() for file in files)).digest()
