"""The gated circuit through time, forward and adjoint.

    x ← x + α (W_plain r + h ⊙ W_gated (h ⊙ r) + [h] + drive - x),   r = φ(x),   h = g(B φ(A r))

A matrix with no rows is absent. Activity is shaped (step × trial, unit), padded to whole lanes,
or as `simd.narrow` takes it.
"""

from typing import Any, NamedTuple

from gatedloops.models.links import Link, Listing, learn, send
from gatedloops.simd import listed
from gatedloops.simd.activations import activate_into, times_slope_into
from gatedloops.simd.jit import inline, kernel, stay_separate, view
from gatedloops.simd.lanes import WIDTH, Floats, aligned, load, spread, store
from gatedloops.simd.tiles import BLOCK


class Matrices(NamedTuple):
    """Indexed [post, pre]."""

    plain: Any
    gated: Any
    a: Any
    b: Any


class Links(NamedTuple):
    """Those of the `Matrices`. W_gated may be in the `listing` instead."""

    plain: Link
    gated: Link
    a: Link
    b: Link
    listing: Listing


class Form(NamedTuple):
    """α for one or more whole rows, φ and g, and whether h is added."""

    alpha: Floats
    phi: int
    gate: int
    additive: bool


class Tape(NamedTuple):
    """What each step computed from the rates before it, or the derivatives by those values.

    They are φ(A r), h, h ⊙ r and W_gated (h ⊙ r).
    """

    relay: Floats
    gate: Floats
    sent: Floats
    received: Floats


class Trace(NamedTuple):
    """A run's activity. States and rates begin a step early. An array that runs out is reused."""

    trials: int
    states: Floats
    rates: Floats
    tape: Tape


@view
def rows_of(activity: Floats, step: int, trials: int) -> Floats:
    first = step * trials % max(len(activity), 1)
    return activity[first : first + trials]


@inline
def _taped(tape: Tape, step: int, trials: int) -> Tape:
    first = step * trials % len(tape.gate)
    rows = slice(first, first + trials)
    return Tape(tape.relay[rows], tape.gate[rows], tape.sent[rows], tape.received[rows])


@inline
def _exists(link: Link) -> bool:
    return len(link.forward.values) > 0


@inline
def _is_gated(links: Links) -> bool:
    return _exists(links.gated) or links.listing.forward.height > 0


@inline
def _scale(a: Floats, b: Floats, out: Floats) -> None:
    for first in range(0, a.size, WIDTH):
        store(out, (0, first), load(a, (0, first)) * load(b, (0, first)))


@inline
def advance(links: Links, form: Form, trace: Trace, step: int, drive: Floats) -> None:
    """Take one step under its `drive`."""
    trials, states, rates, tape = trace
    plain, gated = _exists(links.plain), _is_gated(links)
    now, r = _taped(tape, step, trials), rows_of(rates, step, trials)
    old, x = rows_of(states, step, trials), rows_of(states, step + 1, trials)
    if step == 0:
        activate_into(form.phi, old, r)
    if gated or form.additive:
        send(r, links.a.forward, now.relay, False)
        activate_into(form.phi, now.relay, now.relay)
        send(now.relay, links.b.forward, now.gate, False)
        activate_into(form.gate, now.gate, now.gate)
    if gated:
        _scale(now.gate, r, now.sent)
        if _exists(links.gated):
            send(now.sent, links.gated.forward, now.received, False)
        else:
            listed.multiply(now.sent, links.listing.forward, now.received)
    if plain:
        send(r, links.plain.forward, x, False)
    for start in range(0, x.size, len(form.alpha)):
        for first in range(0, len(form.alpha), WIDTH):
            at = (0, start + first)
            total = load(drive, at) - load(old, at)
            if plain:
                total += load(x, at)
            if gated:
                total += load(now.gate, at) * load(now.received, at)
            if form.additive:
                total += load(now.gate, at)
            store(x, at, load(old, at) + load(form.alpha, (first,)) * total)
    activate_into(form.phi, x, rows_of(rates, step + 1, trials))


@kernel
def simulate(links: Links, form: Form, trace: Trace, drive: Floats) -> None:
    """Fill the `trace`, whose first state is given."""
    for step in range(len(drive) // trace.trials):
        advance(links, form, trace, step, rows_of(drive, step, trace.trials))


@inline
def _add(source: Floats, target: Floats) -> None:
    for first in range(0, source.size, WIDTH):
        store(target, (0, first), load(target, (0, first)) + load(source, (0, first)))


@inline
def _through_feedback(
    links: Links, form: Form, r: Floats, now: Tape, d_total: Floats, by: Tape, d_r: Floats
) -> None:
    """Fill `by` and `d_r` with what passes back through W_gated and h."""
    gated = _is_gated(links)
    if gated:
        _scale(d_total, now.gate, by.received)
        if _exists(links.gated):
            send(by.received, links.gated.backward, by.sent, False)
        else:
            listed.multiply(by.received, links.listing.backward, by.sent)
    for first in range(0, r.size, WIDTH):
        at = (0, first)
        d = load(d_total, at)
        d_h, d_rate = d if form.additive else spread(0), spread(0)
        if gated:
            d_h += d * load(now.received, at) + load(by.sent, at) * load(r, at)
            d_rate = load(by.sent, at) * load(now.gate, at)
        store(by.gate, at, d_h)
        store(d_r, at, d_rate)
    times_slope_into(form.gate, now.gate, by.gate)
    send(by.gate, links.b.backward, by.relay, False)
    times_slope_into(form.phi, now.relay, by.relay)
    send(by.relay, links.a.backward, d_r, True)


@kernel
def differentiate(
    links: Links,
    form: Form,
    trace: Trace,
    by_states: Floats,
    by_rates: Floats,
    by_drive: Floats,
    by_tape: Tape,
    carried: Floats,
) -> None:
    """Fill `by_drive`, given `by_states` and `by_rates`, which are empty if zero.

    Adds to the gradients of the `links`. `by_tape` has room for any number of steps, and
    `carried[0]` ends as the derivative by the first state.
    """
    stay_separate()
    (trials, _, rates, tape), d_x, d_r = trace, carried[0], carried[1]
    plain, feeds_back = _exists(links.plain), _exists(links.a)
    carried[:] = 0
    for step in range(len(by_drive) // trials - 1, -1, -1):
        d_total = rows_of(by_drive, step, trials)
        _add(rows_of(by_rates, step, trials), d_r)
        times_slope_into(form.phi, rows_of(rates, step + 1, trials), d_r)
        _add(rows_of(by_states, step, trials), d_r)
        for start in range(0, d_x.size, len(form.alpha)):
            for first in range(0, len(form.alpha), WIDTH):
                at = (0, start + first)
                d = load(d_x, at) + load(d_r, at)
                part = load(form.alpha, (first,)) * d
                store(d_total, at, part)
                store(d_x, at, d - part)
        if feeds_back:
            now, by = _taped(tape, step, trials), _taped(by_tape, step, trials)
            _through_feedback(links, form, rows_of(rates, step, trials), now, d_total, by, d_r)
        if plain:
            send(d_total, links.plain.backward, d_r, feeds_back)
        if step * trials % len(by_tape.gate) == 0:
            rows = slice(step * trials, min(step * trials + len(by_tape.gate), len(by_drive)))
            learn(links.plain, rates[rows], by_drive[rows])
            learn(links.gated, tape.sent[rows], by_tape.received)
            if links.listing.gradient.height:
                listed.add_outer_products(tape.sent[rows], by_tape.received, links.listing.gradient)
            learn(links.a, rates[rows], by_tape.relay)
            learn(links.b, tape.relay[rows], by_tape.gate)
    times_slope_into(form.phi, rates[:trials], d_r)
    _add(d_r, d_x)


def tape_for(steps: int, trials: int, units: int, relay: int) -> Tape:
    """`units` and `relay` are padded."""
    return Tape(aligned(steps * trials, relay), *aligned(3, steps * trials, units))


def by_tape_for(trials: int, units: int, relay: int) -> Tape:
    """Room for as many steps as make one block of the products, which then stays in the cache."""
    return tape_for(max(BLOCK // trials, 1), trials, units, relay)
