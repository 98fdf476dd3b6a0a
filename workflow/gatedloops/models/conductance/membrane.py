"""One time step of a population of conductance-based cells, forward and adjoint."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import (
    WIDTH,
    Floats,
    Lanes,
    bits,
    count_bits,
    larger,
    largest,
    load,
    lowest_bit,
    magnitude,
    occupied,
    spread,
    store,
    total,
    where,
)

Indices = NDArray[np.int32]
Words = NDArray[np.uint32]

VOLTAGE, EXCITATION, LAST_SPIKE, INHIBITION = range(4)
"""Rows of a population's state. All but LAST_SPIKE also index its adjoint.

Conductances are stored already decayed for the next step, so that spikes add to them directly.
"""

SURROGATE, BY_VOLTAGE, BY_EXCITATION, BY_INHIBITION = range(4)
"""Rows of a step's tape: dz/dU, and the damped derivatives of U."""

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


class Arrivals(NamedTuple):
    """Rows `sources[start:stop]` of `weights`: what a step's presynaptic spikes deliver."""

    weights: Floats
    sources: Indices
    start: int
    stop: int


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
def surrogate(excess: Lanes) -> Lanes:
    distance = 1 + magnitude(excess)
    return 1 / (distance * distance)


@inline
def gather(value: Lanes, arrivals: Arrivals, first: int) -> Lanes:
    for event in range(arrivals.start, arrivals.stop):
        value += load(arrivals.weights, (arrivals.sources[np.uint64(event)], first))
    return value


@inline
def deliver(state: Floats, row: int, arrivals: Arrivals, peak: float32) -> float32:
    """Add arriving weights to a conductance whose largest value is `peak`. Returns the new one."""
    weights, sources, start, stop = arrivals
    if start == stop:
        return peak
    for event in range(start, stop - 4, 4):
        a, b, c, d = sources[event], sources[event + 1], sources[event + 2], sources[event + 3]
        for first in range(0, state.shape[1], WIDTH):
            pairs = load(weights, (a, first)) + load(weights, (b, first))
            pairs += load(weights, (c, first)) + load(weights, (d, first))
            store(state, (row, first), load(state, (row, first)) + pairs)
    highest = spread(0)
    for event in range(stop - 1 - (stop - 1 - start) % 4, stop):
        source = sources[event]
        for first in range(0, state.shape[1], WIDTH):
            g = load(state, (row, first)) + load(weights, (source, first))
            store(state, (row, first), g)
            highest = larger(g, highest)
    return largest(highest)


@inline
def list_spikes(words: Words, step: int, state: Floats, fired: Indices) -> int:
    """List, date and count the spikes that `words` marks. `fired` needs one spare entry.

    A word's spikes are taken in pairs, repeating an odd one: a branch would often be mispredicted.
    """
    count = 0
    for group in range(0, len(words), WIDTH):
        waiting = occupied(words, (group,))
        while waiting:
            index = group + lowest_bit(waiting)
            waiting &= waiting - 1
            word = np.int64(words[np.uint64(index)])
            position, count = count, count + count_bits(word)
            while True:
                rest = word & (word - 1)
                for marks in (word, rest if rest else word):
                    cell = index * WIDTH + lowest_bit(marks)
                    fired[np.uint64(position)] = cell
                    state[LAST_SPIKE, np.uint64(cell)] = step
                    position += 1
                word = rest & (rest - 1)
                if not word:
                    break
    return count


@inline
def advance(
    cells: Cells,
    state: Floats,
    step: int,
    peak: float32,
    inhibited: bool,
    tape: Floats,
    taping: bool,
    words: Words,
) -> None:
    """Advance `state`, whose synaptic conductance is at most `peak`. Spikes set bits of `words`."""
    g, halvings = cells.leak + peak, 0
    if g <= cells.quadratic.limit:
        return _advance(cells, state, step, -1, inhibited, tape, taping, words)
    if g <= cells.quartic.limit:
        return _advance(cells, state, step, 0, inhibited, tape, taping, words)
    while cells.quartic.limit < g < np.inf:
        g, halvings = float32(0.5) * g, halvings + 1
    return _advance(cells, state, step, halvings, inhibited, tape, taping, words)


@separate
def _advance(
    cells: Cells,
    state: Floats,
    step: int,
    halvings: int,
    inhibited: bool,
    tape: Floats,
    taping: bool,
    words: Words,
) -> None:
    stay_separate()
    released = float32(step) - cells.refractory_steps
    for first in range(0, state.shape[1], WIDTH):
        v, last_spike = load(state, (VOLTAGE, first)), load(state, (LAST_SPIKE, first))
        g_e = load(state, (EXCITATION, first))
        store(state, (EXCITATION, first), cells.excitatory_decay * g_e + _FLOOR)
        g, source = cells.leak + g_e, spread(cells.leak_current)
        if inhibited:
            g_i = load(state, (INHIBITION, first))
            store(state, (INHIBITION, first), cells.inhibitory_decay * g_i + _FLOOR)
            g += g_i
            source += g_i * cells.inhibitory_reversal
        current = source - g * v
        gain, slope = step_gain(cells, g, halvings)
        active = last_spike <= released
        u = where(active, v + current * gain, v)
        spikes = u >= cells.threshold
        store(state, (VOLTAGE, first), where(spikes, cells.reset, u))
        words[np.uint64(first) // np.uint64(WIDTH)] = bits(spikes)
        if taping:
            by_voltage = 1 - cells.gradient_scale * (g * gain)
            by_excitation = current * slope - v * gain
            store(tape, (SURROGATE, first), where(active, surrogate(u - cells.threshold), 0))
            store(tape, (BY_VOLTAGE, first), where(last_spike < released, by_voltage, 0))
            store(tape, (BY_EXCITATION, first), by_excitation)
            if inhibited:
                store(
                    tape, (BY_INHIBITION, first), by_excitation + cells.inhibitory_reversal * gain
                )


@inline
def retreat_lanes(
    cells: Cells, tape: Floats, first: int, later: tuple[Lanes, ...], d_spike: Lanes
) -> tuple[Lanes, ...]:
    """One step back. Takes and gives the adjoint of U, dU/dV, and the adjoint of g_e (undamped)."""
    d_u, by_voltage, d_g = later
    d_u = d_u * by_voltage + d_spike * load(tape, (SURROGATE, first))
    d_g = cells.excitatory_decay * d_g + d_u * load(tape, (BY_EXCITATION, first))
    return d_u, load(tape, (BY_VOLTAGE, first)), d_g


@inline
def load_adjoint(adjoint: Floats, first: int) -> tuple[Lanes, ...]:
    return load(adjoint, (VOLTAGE, first)), spread(1), load(adjoint, (EXCITATION, first))


@inline
def store_adjoint(adjoint: Floats, first: int, values: tuple[Lanes, ...]) -> None:
    store(adjoint, (VOLTAGE, first), values[0] * values[1])
    store(adjoint, (EXCITATION, first), values[2])


@separate
def retreat(
    cells: Cells,
    adjoint: Floats,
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
    stay_separate()
    passed = spread(0)
    for first in range(0, adjoint.shape[1], WIDTH):
        d_spike = load(by_spike, (first,)) + by_every_spike
        d_u, _, d_g = d = retreat_lanes(cells, tape, first, load_adjoint(adjoint, first), d_spike)
        store_adjoint(adjoint, first, d)
        if inhibited:
            d_g = d_u * load(tape, (BY_INHIBITION, first))
        if by_cell:
            later = cells.inhibitory_decay * load(adjoint, (INHIBITION, first))
            store(adjoint, (INHIBITION, first), later + d_g)
        passed += d_g
    return float32(cells.gradient_scale * total(passed))


@inline
def scatter(adjoint: Floats, row: int, scale: float32, arrivals: Arrivals) -> None:
    """The adjoint of `deliver`, where `arrivals.weights` is the gradient."""
    for event in range(arrivals.start, arrivals.stop):
        source = arrivals.sources[event]
        for first in range(0, arrivals.weights.shape[1], WIDTH):
            summed = load(arrivals.weights, (source, first)) + scale * load(adjoint, (row, first))
            store(arrivals.weights, (source, first), summed)
