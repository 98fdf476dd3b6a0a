"""The gated circuit through time, forward and adjoint.

    x ← x + α (W_plain r + h ⊙ W_gated (h ⊙ r) + [h] + drive - x),   r = φ(x),   h = g(B φ(A r))

A matrix with no rows is absent. Activity is shaped (step × trial, unit), padded to whole lanes.
"""

from typing import Any, NamedTuple

from gatedloops.simd.activations import activate, slope
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import WIDTH, Floats, load, spread, store
from gatedloops.simd.products import add_outer_products, multiply


class Matrices(NamedTuple):
    """Indexed [post, pre]; or the panels or the gradients of such matrices."""

    plain: Any
    gated: Any
    a: Any
    b: Any


class Tape(NamedTuple):
    """What each step computed from the rates before it, or the derivatives by those values.

    They are φ(A r), h, h ⊙ r and W_gated (h ⊙ r). With room for one step only, it is reused.
    """

    relay: Floats
    gate: Floats
    sent: Floats
    received: Floats


@inline
def _rows(tape: Tape, first: int, trials: int) -> Tape:
    rows = slice(first, first + trials) if first < len(tape.gate) else slice(0, trials)
    return Tape(tape.relay[rows], tape.gate[rows], tape.sent[rows], tape.received[rows])


@inline
def _activate(kind: int, source: Floats, target: Floats) -> None:
    for row in range(len(source)):
        for first in range(0, source.shape[1], WIDTH):
            store(target, (row, first), activate(kind, load(source, (row, first))))


@inline
def _scale(a: Floats, b: Floats, out: Floats) -> None:
    for row in range(len(a)):
        for first in range(0, a.shape[1], WIDTH):
            store(out, (row, first), load(a, (row, first)) * load(b, (row, first)))


@kernel
def simulate(
    panels: Matrices,
    alpha: Floats,
    phi: int,
    gate: int,
    additive: bool,
    drive: Floats,
    states: Floats,
    rates: Floats,
    tape: Tape,
) -> None:
    """Fill `states` and `rates`, which have a step more than `drive`. The first state is given.

    `panels` has the transposed weights.
    """
    trials = len(states) - len(drive)
    plain, gated = len(panels.plain.values) > 0, len(panels.gated.values) > 0
    _activate(phi, states[:trials], rates[:trials])
    for start in range(0, len(drive), trials):
        now, after = _rows(tape, start, trials), start + trials
        r, x = rates[start:after], states[after : after + trials]
        if gated or additive:
            multiply(r, panels.a, now.relay, False)
            _activate(phi, now.relay, now.relay)
            multiply(now.relay, panels.b, now.gate, False)
            _activate(gate, now.gate, now.gate)
        if gated:
            _scale(now.gate, r, now.sent)
            multiply(now.sent, panels.gated, now.received, False)
        if plain:
            multiply(r, panels.plain, x, False)
        for row in range(trials):
            for first in range(0, x.shape[1], WIDTH):
                at, before = (row, first), load(states, (start + row, first))
                total = load(drive, (start + row, first)) - before
                if plain:
                    total += load(x, at)
                if gated:
                    total += load(now.gate, at) * load(now.received, at)
                if additive:
                    total += load(now.gate, at)
                state = before + load(alpha, (first,)) * total
                store(x, at, state)
                store(rates, (after + row, first), activate(phi, state))


@kernel
def differentiate(
    panels: Matrices,
    alpha: Floats,
    phi: int,
    gate: int,
    additive: bool,
    rates: Floats,
    tape: Tape,
    by_states: Floats,
    by_rates: Floats,
    by_drive: Floats,
    by_tape: Tape,
    carried: Floats,
    gradients: Matrices,
    scratch: Floats,
) -> None:
    """Fill `by_drive` and add to `gradients`, given `by_states` and `by_rates` (empty if zero).

    `carried` starts at zero. It ends as the derivatives by the first state and by its rates.
    """
    d_x, d_r = carried[0], carried[1]
    trials, width = d_x.shape
    plain, gated = len(panels.plain.values) > 0, len(panels.gated.values) > 0
    for start in range(len(by_drive) - trials, -1, -trials):
        now, by, after = _rows(tape, start, trials), _rows(by_tape, start, trials), start + trials
        r, d_total = rates[start:after], by_drive[start:after]
        for row in range(trials):
            for first in range(0, width, WIDTH):
                at, given = (row, first), (start + row, first)
                d_rate = load(d_r, at) + load(by_rates, given) if len(by_rates) else load(d_r, at)
                d = load(d_x, at) + d_rate * slope(phi, load(rates, (after + row, first)))
                if len(by_states):
                    d += load(by_states, given)
                step = load(alpha, (first,)) * d
                store(d_total, at, step)
                store(d_x, at, d - step)
        if gated:
            _scale(d_total, now.gate, by.received)
            multiply(by.received, panels.gated, by.sent, False)
        if gated or additive:
            for row in range(trials):
                for first in range(0, width, WIDTH):
                    at = (row, first)
                    h, d = load(now.gate, at), load(d_total, at)
                    d_h, d_rate = d if additive else spread(0), spread(0)
                    if gated:
                        d_h += d * load(now.received, at) + load(by.sent, at) * load(r, at)
                        d_rate = load(by.sent, at) * h
                    store(by.gate, at, d_h * slope(gate, h))
                    store(d_r, at, d_rate)
            multiply(by.gate, panels.b, by.relay, False)
            for row in range(trials):
                for first in range(0, by.relay.shape[1], WIDTH):
                    at = (row, first)
                    store(by.relay, at, load(by.relay, at) * slope(phi, load(now.relay, at)))
            multiply(by.relay, panels.a, d_r, True)
        if plain:
            multiply(d_total, panels.plain, d_r, gated or additive)
    for row in range(trials):
        for first in range(0, width, WIDTH):
            at = (row, first)
            store(d_x, at, load(d_x, at) + load(d_r, at) * slope(phi, load(rates, at)))
    before = rates[: len(by_drive)]
    add_outer_products(by_drive, before, gradients.plain, panels.plain.spans, scratch)
    add_outer_products(by_tape.received, tape.sent, gradients.gated, panels.gated.spans, scratch)
    add_outer_products(by_tape.relay, before, gradients.a, panels.a.spans, scratch)
    add_outer_products(by_tape.gate, tape.relay, gradients.b, panels.b.spans, scratch)
