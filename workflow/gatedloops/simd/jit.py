"""How kernels are compiled and cached."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from gatedloops.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

TARGET = " ".join(cpu_target.target_context.codegen().magic_tuple())
"""The CPU that Numba compiles for, with its features, such as +avx512f."""


@cache
def _cache(family: Path) -> Path:
    """A folder for this version of a family's kernels and what they share, on this type of CPU.

    Numba's own check misses an edit to a callee in another file. Keying on the CPU leaves one
    entry for each function, so jobs that start cold together all write the same thing.
    """
    key = hashlib.sha256(f"{numba.__version__} {TARGET}".encode())
    own = [path for path in family.glob("[!.]*.py") if b"simd.jit" in path.read_bytes()]
    for source in sorted({*Path(__file__).parent.glob("[!.]*.py"), *own}):
        key.update(source.read_bytes())
    return cache_folder() / "kernels" / key.hexdigest()[:16]


# Counting references to array arguments would cost more than a time step, so kernels allocate
# nothing and their callers hand them their working memory.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, always with the same argument types."""
    folder = _cache(Path(function.__code__.co_filename).parent)
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = previous


def inline(function: Function) -> Function:
    """Compile a function into the kernels that call it, where constant flags cost nothing."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    )


def separate(function: Function) -> Function:
    """Compile a hot loop, once for each set of constant flags. It starts with `stay_separate()`."""
    return cast(
        Function, numba.njit(forceinline=False, no_cpython_wrapper=True, **_OPTIONS)(function)
    )


@intrinsic
def stay_separate(typing: Any) -> Any:
    """Forbid inlining of the calling function, so that it has all the registers to itself."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.function.attributes.add("noinline")
        return context.get_dummy_value()

    return numba.none(), lower
