"""What all benchmarks share."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

LEAST_REPEATS, LEAST_SECONDS = 2, 2.0


class Row(NamedTuple):
    workload: str
    size: str
    peer: str
    peer_seconds: float
    our_seconds: float

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.our_seconds


def fastest(work: Callable[[], Any]) -> tuple[float, Any]:
    """The shortest time of several calls, and the result. A first call compiles."""
    result, times = work(), list[float]()
    while len(times) < LEAST_REPEATS or sum(times) < LEAST_SECONDS:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times), result


def fastest_of_compiled(work: Callable[[], Any]) -> tuple[float, Any]:
    """`fastest` for work that is compiled already, and so slow that one call may be enough."""
    times = list[float]()
    while sum(times) < LEAST_SECONDS:
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def require_close(what: str, ours: Any, theirs: Any, tolerance: float) -> None:
    """Stop unless both sides computed the same thing, relative to its norm."""
    a, b = np.asarray(ours, float), np.asarray(theirs, float)
    if not np.linalg.norm(a - b) <= tolerance * np.linalg.norm(b):
        error = np.linalg.norm(a - b) / np.linalg.norm(b)
        raise AssertionError(f"{what} differs by {error:.2g} of its norm")
