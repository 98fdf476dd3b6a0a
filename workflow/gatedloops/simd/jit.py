"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, cast

import numba
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from gatedloops.simd.cache import KernelCache

TARGET = " ".join(cpu_target.target_context.codegen().magic_tuple())
"""The CPU that Numba compiles for, with its features, such as +avx512f."""

# Counting references to array arguments would cost more than a time step, so kernels allocate
# nothing and their callers hand them their working memory.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls, always with the same argument types."""
    compiled = numba.njit(nogil=True, forceinline=False, **_OPTIONS)(function)
    compiled._cache = KernelCache(function, TARGET)
    return cast(Function, compiled)


def specialised[Function: Callable[..., Any]](function: Function, *arguments: Any) -> Function:
    """A kernel for exactly the types of these arguments, which it then takes on trust.

    Working out the types of a few dozen arrays takes longer than a small network's update.
    """
    return cast(Function, cast(Any, function).compile(tuple(map(numba.typeof, arguments))))


def trusting[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel that is `specialised` at its first call. Only Python can call it."""
    found: list[Function] = []

    def call(*arguments: Any) -> Any:
        if not found:
            found.append(specialised(function, *arguments))
        return found[0](*arguments)

    return cast(Function, call)


def inline[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function into the kernels that call it, where constant flags cost nothing."""
    return cast(
        Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    )


def view[Function: Callable[..., Any]](function: Function) -> Function:
    """Paste a function that returns part of an array into its callers, since a call cannot."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def separate[Function: Callable[..., Any]](function: Function) -> Function:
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
