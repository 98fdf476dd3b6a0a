"""Calling a function that is named, with its arguments, in JSON."""

import atexit
import gc
import pkgutil
import sys
from functools import cache
from typing import Any

from pydantic import ConfigDict, validate_call

from gatedloops.errors import InputError
from gatedloops.store.digests import code_digest


@atexit.register
def _thaw() -> None:
    """Triton would report every frozen object of its own as a leak."""
    if "triton" in sys.modules:
        gc.unfreeze()


def code_of(function: str) -> str:
    """The code digest behind `module:name`."""
    return code_digest(function.partition(":")[0])


def call(function: str, code: str, /, *given: Any, **arguments: Any) -> Any:
    """Call `module:name`, converting `arguments` to the types that it is annotated with."""
    if code_of(function) != code:
        raise InputError(
            f"The code behind {function} changed after this job was planned. "
            "Nothing was stored; run the same command again."
        )
    return _converting(function)(*given, **arguments)


@cache
def _converting(function: str) -> Any:
    convert = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
    # Searching a large library's objects for garbage takes a quarter of a short job's time.
    gc.disable()
    try:
        return convert(pkgutil.resolve_name(function))
    finally:
        gc.freeze()
        gc.enable()
