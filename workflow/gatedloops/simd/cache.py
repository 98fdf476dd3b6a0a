"""Compiled kernels on disk. One that is missing or damaged is compiled again."""

import hashlib
import logging
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.extending import is_jitted

from gatedloops.files import cache_folder, replacing

log = logging.getLogger(__name__)


class KernelCache(NullCache):
    """Keeps each signature of a function in one file, after the SHA-256 of its content.

    Numba's own cache has no checksum, so it would run damaged machine code. It also fails if it
    cannot write, and misses an edit to a callee in another file.
    """

    def __init__(self, function: Callable[..., Any], target: str) -> None:
        self.name = f"{function.__module__}.{function.__name__}"
        self.folder = _folder(_families(function), target)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            stored = self._path(signature).read_bytes()
        except OSError:
            return None
        if stored[:32] != hashlib.sha256(content := stored[32:]).digest():
            return None
        return CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, result: Any) -> None:
        assert not result.library.has_dynamic_globals, "addresses hold in this process only"
        content = dumps(result._reduce())
        try:
            with replacing(self._path(signature)) as temporary:
                temporary.write_bytes(hashlib.sha256(content).digest() + content)
        except OSError as error:
            log.warning("cannot keep a compiled kernel in %s: %s", self.folder, error.strerror)

    def _path(self, signature: Any) -> Path:
        types = hashlib.sha256(str(signature).encode()).hexdigest()[:16]
        return self.folder / f"{self.name}-{types}.nbc"


def _families(function: Callable[..., Any]) -> frozenset[Path]:
    """The folders of the function, of the compiled ones that its module names, and so on."""
    files, pending = set(), [function]
    while pending:
        found = pending.pop()
        if (file := found.__code__.co_filename) not in files:
            files.add(file)
            pending += [each.py_func for each in found.__globals__.values() if is_jitted(each)]
    return frozenset(Path(file).parent for file in files)


@cache
def _folder(families: frozenset[Path], target: str) -> Path:
    """The folder for this version of some families' kernels and of `simd`, on a type of CPU."""
    tools = (numba.__version__, llvmlite.__version__, sys.implementation.cache_tag, target)
    key = hashlib.sha256(str(tools).encode())
    sources = (path for family in families for path in family.glob("[!.]*.py"))
    own = [path for path in sources if b"simd.jit" in path.read_bytes()]
    for source in sorted({*Path(__file__).parent.glob("[!.]*.py"), *own}):
        key.update(source.read_bytes())
    return cache_folder() / "kernels" / key.hexdigest()[:16]
