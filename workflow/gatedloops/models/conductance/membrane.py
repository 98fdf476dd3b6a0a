"""One time step of conductance-based cells, forward and adjoint."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import float32

from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import (
    REGISTER,
    Floats,
    Lanes,
    lanes_of,
    magnitude,
    mark,
    store,
    total,
    where,
)

TILE = 2 * REGISTER
"""Cells computed on together: enough to hide latency, and few enough to stay in registers."""

load, spread = lanes_of(TILE)
_load_half, _ = lanes_of(REGISTER)

VOLTAGE, EXCITATION, LAST_SPIKE, INHIBITION = range(4)
"""Rows of a population's state. All but LAST_SPIKE also index its adjoint.

Conductances are stored already decayed for the next step, so that spikes add to them directly.
"""

EXCESS, BY_VOLTAGE, BY_EXCITATION, BY_INHIBITION = range(0, 4 * TILE, TILE)
"""Offsets in a tile's entry on a tape: U less the threshold, and the derivatives of U.

Those by the conductances are undamped, and 0 while a cell is refractory.
"""

QUADRATIC_RANGE, QUARTIC_RANGE = 0.05, 0.5
"""The largest G dt / C for which each polynomial gives the step gain to a relative 3e-7."""

# Added at every decay, so that a conductance never becomes denormal, which is slow on many CPUs.
_FLOOR = 1e-30


class Polynomial(NamedTuple):
    """The step gain for conductances up to `limit`. Coefficients start with the lowest power."""

    limit: float32
    coefficients: tuple[float32, ...]


class Cells(NamedTuple):
    """A population's constants, in µS, time steps, and mV above the excitatory reversal.

    `leak` is all constant conductance, and `leak_current` what it carries at that reversal.
    """

    leak: float32
    leak_current: float32
    rest: float32
    reset: float32
    threshold: float32
    inhibitory_reversal: float32
    excitatory_decay: float32
    inhibitory_decay: float32
    refractory_steps: float32
    gradient_scale: float32
    quadratic: Polynomial
    quartic: Polynomial


@cache
def fit_gain(dt_over_capacitance: float, degree: int, extent: float) -> Polynomial:
    """Fit p(G) = (1 - exp(-G dt / C)) / G, by which a current changes the voltage in one step."""
    limit = extent / dt_over_capacitance
    fit = np.polynomial.Chebyshev.interpolate(
        lambda g: -np.expm1(-g * dt_over_capacitance) / g, degree, domain=[0, limit]
    )
    powers = fit.convert(kind=np.polynomial.Polynomial).coef
    return Polynomial(float32(limit), tuple(map(float32, powers)))


@inline
def step_gain(cells: Cells, g: Lanes, halvings: int) -> tuple[Lanes, Lanes]:
    """p(G) and its derivative. Negative `halvings` says that the quadratic is enough.

    G is halved into the quartic's range, and p(2G) = p(G) (1 - G p(G) / 2) undoes that.
    """
    if halvings < 0:
        c0, c1, c2 = cells.quadratic.coefficients
        return c0 + g * (c1 + g * c2), c1 + g * (2 * c2)
    for _ in range(halvings):
        g *= 0.5
    c0, c1, c2, c3, c4 = cells.quartic.coefficients
    gain = c0 + g * (c1 + g * (c2 + g * (c3 + g * c4)))
    slope = c1 + g * (2 * c2 + g * (3 * c3 + g * (4 * c4)))
    for _ in range(halvings):
        slope = 0.5 * (slope - gain * (0.5 * gain + g * slope))
        gain *= 1 - 0.5 * g * gain
        g *= 2
    return gain, slope


@inline
def through_spike(d_spike: Lanes | float, excess: Lanes) -> Lanes:
    """`d_spike` times a spike's surrogate derivative."""
    distance = 1 + magnitude(excess)
    return d_spike / (distance * distance)


@inline
def halvings_for(cells: Cells, peak: float32) -> int:
    """What `step_gain` needs for synaptic conductances up to `peak`."""
    g, halvings = cells.leak + peak, 0
    if g <= cells.quadratic.limit:
        return -1
    while cells.quartic.limit < g < np.inf:
        g, halvings = float32(0.5) * g, halvings + 1
    return halvings


@inline
def decayed(g: Lanes, decay: float32) -> Lanes:
    return decay * g + _FLOOR


@inline
def integrate(
    cells: Cells,
    state: tuple[Lanes, ...],
    released: float32 | float,
    halvings: int,
    inhibited: bool,
    tape: Floats,
    place: int,
    taping: bool,
) -> Lanes:
    """U, the voltage before any reset. Cells that last fired after `released` are refractory."""
    v, g_e, last_spike, g_i = state
    g = cells.leak + g_e
    if inhibited:
        g += g_i
        current = (cells.leak_current + g_i * cells.inhibitory_reversal) - g * v
    else:
        current = cells.leak_current - g * v
    active = last_spike <= released
    current = where(active, current, 0)
    gain, slope = step_gain(cells, g, halvings)
    u = v + current * gain
    if taping:
        gain_if_active = where(active, gain, 0)
        by_excitation = current * slope - v * gain_if_active
        store(tape, (place + EXCESS,), u - cells.threshold)
        store(tape, (place + BY_VOLTAGE,), 1 - cells.gradient_scale * (g * gain))
        store(tape, (place + BY_EXCITATION,), by_excitation)
        if inhibited:
            by_inhibition = by_excitation + cells.inhibitory_reversal * gain_if_active
            store(tape, (place + BY_INHIBITION,), by_inhibition)
    return u


@inline
def advance(
    cells: Cells,
    state: Floats,
    step: int,
    halvings: int,
    inhibited: bool,
    out: Floats,
    taping: bool,
) -> None:
    """Advance `state`, but for resets. `out` is the step's tape, or else gets each spike's bit."""
    if halvings < 0:
        return _advance(cells, state, step, -1, inhibited, out, taping)
    if halvings == 0:
        return _advance(cells, state, step, 0, inhibited, out, taping)
    return _advance(cells, state, step, halvings, inhibited, out, taping)


@separate
def _advance(
    cells: Cells,
    state: Floats,
    step: int,
    halvings: int,
    inhibited: bool,
    out: Floats,
    taping: bool,
) -> None:
    stay_separate()
    released, entries = float32(step) - cells.refractory_steps, 3 + inhibited
    for tile in range(0, state.shape[1], TILE):
        for half in range(0, TILE, REGISTER):  # which leaves registers for the constants
            first, place = tile + half, entries * tile + half
            v, last_spike = (
                _load_half(state, (VOLTAGE, first)),
                _load_half(state, (LAST_SPIKE, first)),
            )
            g_e = _load_half(state, (EXCITATION, first))
            g_i = _load_half(state, (INHIBITION, first)) if inhibited else g_e
            before = (v, g_e, last_spike, g_i)
            store(state, (EXCITATION, first), decayed(g_e, cells.excitatory_decay))
            if inhibited:
                store(state, (INHIBITION, first), decayed(g_i, cells.inhibitory_decay))
            u = integrate(cells, before, released, halvings, inhibited, out, place, taping)
            store(state, (VOLTAGE, first), u)
            if not taping:
                mark(out, first, u >= cells.threshold)


@inline
def retreat_tile(
    cells: Cells, tape: Floats, place: int, later: tuple[Lanes, ...], d_spike: Lanes
) -> tuple[Lanes, ...]:
    """One step back. Takes and gives the adjoint of U, dU/dV, and the adjoint of g_e (undamped)."""
    d_u, by_voltage, d_g = later
    excess = load(tape, (place + EXCESS,))
    d_u = d_u * where(excess < 0, by_voltage, 0) + through_spike(d_spike, excess)
    d_g = cells.excitatory_decay * d_g + d_u * load(tape, (place + BY_EXCITATION,))
    return d_u, load(tape, (place + BY_VOLTAGE,)), d_g


@inline
def load_adjoint(adjoint: Floats, member: int, first: int) -> tuple[Lanes, ...]:
    d_v, d_g = load(adjoint, (VOLTAGE, member, first)), load(adjoint, (EXCITATION, member, first))
    return d_v, spread(1), d_g


@inline
def store_adjoint(adjoint: Floats, member: int, first: int, values: tuple[Lanes, ...]) -> None:
    store(adjoint, (VOLTAGE, member, first), values[0] * values[1])
    store(adjoint, (EXCITATION, member, first), values[2])


@inline
def retreat(
    cells: Cells,
    adjoint: Floats,
    member: int,
    tape: Floats,
    by_spike: Floats,
    by_every_spike: float32,
    inhibited: bool,
    by_cell: bool,
) -> float32:
    """Take a population in the loop one step back, given the loss's derivative by its spikes.

    Returns what it passes round the loop, summed over cells: this step's addition to the adjoint of
    its inhibition if it is `inhibited`, and otherwise the adjoint of its excitation. With `by_cell`
    it also keeps each cell's adjoint of its inhibition.
    """
    passed, entries = spread(0), 3 + inhibited
    for first in range(0, len(tape) // entries, TILE):
        d_spike, later = (
            load(by_spike, (first,)) + by_every_spike,
            load_adjoint(adjoint, member, first),
        )
        d_u, _, d_g = d = retreat_tile(cells, tape, entries * first, later, d_spike)
        if inhibited:
            d_g = d_u * load(tape, (entries * first + BY_INHIBITION,))
        if by_cell:
            kept = cells.inhibitory_decay * load(adjoint, (INHIBITION, member, first))
            store(adjoint, (INHIBITION, member, first), kept + d_g)
        store_adjoint(adjoint, member, first, d)
        passed += d_g
    return float32(cells.gradient_scale * total(passed))
