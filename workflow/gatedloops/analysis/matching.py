"""Finding the setting at which a rate meets its target."""

from collections.abc import Callable

import numpy as np
from scipy.optimize.elementwise import bracket_root, find_root

_LOG_RANGE, _MOST_STEPS = 8.0, 12


def nearest(
    rate_of: Callable[[float], float], target: float, start: float, width: float, tolerance: float
) -> tuple[float, float]:
    """The point tried that is nearest the target, which a control may be unable to reach."""
    tried: dict[float, float] = {}

    def mismatch(x: float) -> float:
        if x not in tried:
            tried[x] = rate_of(x)
        excess = tried[x] - target
        return 0.0 if abs(excess) <= tolerance * target else excess / (tried[x] + target)

    if mismatch(start):
        each = np.vectorize(mismatch, otypes=[float])
        limits = {"xmin": start - _LOG_RANGE, "xmax": start + _LOG_RANGE, "maxiter": _MOST_STEPS}
        found = bracket_root(each, start - width, start + width, **limits)
        if found.success:
            find_root(each, found.bracket, maxiter=_MOST_STEPS)
    return min(tried.items(), key=lambda point: abs(point[1] - target))
