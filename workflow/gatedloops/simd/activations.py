"""Activation functions on lanes, and their slopes as functions of their values."""

import math

from gatedloops.simd.jit import inline, kernel, stay_separate
from gatedloops.simd.lanes import (
    WIDTH,
    Floats,
    Lanes,
    load,
    magnitude,
    nearest,
    power_of_two,
    spread,
    store,
    where,
)

NAMES = ("linear", "relu", "sigmoid", "tanh", "softplus", "retanh")
LINEAR, RELU, SIGMOID, TANH, SOFTPLUS, RETANH = range(len(NAMES))

_LN2 = math.log(2)


@inline
def _decay(x: Lanes) -> Lanes:
    """exp(-x) for x ≥ 0, to single precision. It stops falling at 80, short of denormals."""
    x = where(x > 80, 80, x)
    n = nearest(x * (-1 / _LN2))
    r = n * -_LN2 - x
    series = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))))
    return series * power_of_two(n)


@inline
def _sigmoid(x: Lanes) -> Lanes:
    e = _decay(magnitude(x))
    return where(x < 0, e, 1) / (1 + e)


@inline
def _softplus(x: Lanes) -> Lanes:
    """max(x, 0) + ln(1 + e), where the logarithm is 2 artanh(e / (2 + e)) and e = exp(-|x|)."""
    e = _decay(magnitude(x))
    z = e / (2 + e)
    s = z * z
    series = 2 + s * (2 / 3 + s * (2 / 5 + s * (2 / 7 + s * (2 / 9 + s * (2 / 11 + s * (2 / 13))))))
    return where(x < 0, 0, x) + z * series


@inline
def _retanh(x: Lanes) -> Lanes:
    """Rectified tanh, by its series near 0, where rounding would silence an active unit."""
    e = _decay(2 * magnitude(x))
    return where(x < 0, 0, where(x < 0.02, x - x * x * x * (1 / 3), (1 - e) / (1 + e)))


@inline
def activate(kind: int, x: Lanes) -> Lanes:
    if kind == RELU:
        return where(x < 0, 0, x)
    if kind == SIGMOID:
        return _sigmoid(x)
    if kind == TANH:
        return 2 * _sigmoid(2 * x) - 1
    if kind == RETANH:
        return _retanh(x)
    return _softplus(x) if kind == SOFTPLUS else x


@inline
def slope(kind: int, y: Lanes) -> Lanes:
    if kind == RELU:
        return where(y > 0, 1, 0)
    if kind == SIGMOID:
        return y * (1 - y)
    if kind == TANH:
        return 1 - y * y
    if kind == RETANH:
        return where(y > 0, 1 - y * y, 0)
    return 1 - _decay(y) if kind == SOFTPLUS else spread(1)


@kernel
def activate_into(kind: int, source: Floats, target: Floats) -> None:
    """For matrices that hold a whole number of lanes."""
    stay_separate()
    for first in range(0, source.size, WIDTH):
        store(target, (0, first), activate(kind, load(source, (0, first))))


@kernel
def times_slope_into(kind: int, values: Floats, derivatives: Floats) -> None:
    """Turn the derivatives by an activation's `values` into those by its arguments."""
    stay_separate()
    for first in range(0, 0 if kind == LINEAR else values.size, WIDTH):
        at = (0, first)
        store(derivatives, at, load(derivatives, at) * slope(kind, load(values, at)))
