"""Bins and ranges whose edges do not depend on rounding errors."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_TOLERANCE = 1e-9


def bin_of(
    values: ArrayLike, start: float, width: float, tolerance: float = _TOLERANCE
) -> NDArray[np.int64]:
    """A bin holds its lower edge, and values that fall short of it by less than `tolerance`."""
    return np.floor((np.asarray(values, float) - start + tolerance) / width).astype(np.int64)


def within(
    values: ArrayLike, low: float, high: float, tolerance: float = _TOLERANCE
) -> NDArray[np.bool_]:
    """Both ends count."""
    values = np.asarray(values, float)
    return (values >= low - tolerance) & (values <= high + tolerance)
