"""The recurrence with its inputs and its readout, forward and backward.

Inputs, noise and outputs are shaped (step, trial, channel). Narrow activity has spare trials,
which have no noise, and by whose outputs the derivatives must be 0.
"""

from typing import NamedTuple

import numpy as np

from gatedloops.models.gated.kernel import (
    Form,
    Links,
    Tape,
    Trace,
    advance,
    differentiate,
    rows_of,
)
from gatedloops.models.links import (
    Link,
    Source,
    fill_listing,
    hand_over,
    hand_over_listing,
    learn,
    pack,
    send,
)
from gatedloops.simd import narrow
from gatedloops.simd.blocks import transpose
from gatedloops.simd.jit import inline, kernel, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, load, spread, store, total


class Running(NamedTuple):
    """What `respond` needs. `offsets` are added to the outputs, and `drive` is working memory."""

    links: Links
    w_in: Link
    w_out: Link
    form: Form
    trace: Trace
    bias: Floats
    offsets: Floats
    noise_scale: Floats
    drive: Floats


class Parameters(NamedTuple):
    """The sources of the links, in their order, and the rest. A frozen bias has no gradient.

    The readout is of the rates less `centre`.
    """

    sources: tuple[Source, ...]
    output_bias: Floats
    centre: Floats
    by_bias: Floats
    by_output_bias: Floats


class Returning(NamedTuple):
    """The working memory of `backward`. `by_w_out` is not transposed."""

    by_rates: Floats
    by_drive: Floats
    by_tape: Tape
    carried: Floats
    by_w_out: Floats
    by_offsets: Floats


@kernel
def begin(run: Running, parameters: Parameters) -> None:
    """Take up the present values of the parameters, and put all states at 0."""
    stay_separate()
    plain, gated, a, b, listing = run.links
    for index, link in enumerate((plain, gated, a, b, run.w_in, run.w_out)):
        pack(parameters.sources[index], link)
    fill_listing(parameters.sources[1], listing)
    for output in range(len(run.offsets)):
        run.offsets[output] = parameters.output_bias[output]
        if len(parameters.centre):
            run.offsets[output] -= _read(run.w_out.backward.values, output, parameters.centre, 0)
    for first in range(0, run.trace.states.size, WIDTH):
        store(run.trace.states, (0, first), spread(0))


@inline
def _read(w_out: Floats, output: int, rates: Floats, row: int) -> float:
    """Outputs are too few to fill the lanes of a product."""
    summed = spread(0)
    for panel in range(len(w_out)):
        summed += load(w_out, (panel, output, 0)) * load(rates, (row, panel * WIDTH))
    return total(summed)


@inline
def _add_offsets(drive: Floats, bias: Floats, scale: Floats, noise: Floats) -> None:
    units, noisy, rows = np.uint64(len(bias)), np.uint64(len(noise)), np.uint64(len(drive))
    if drive.shape[1] == narrow.COLUMNS:  # where a row is too short for the vectoriser's loop
        for unit in range(units):
            offset, size = bias[unit], scale[unit]
            for row in range(rows):
                drive[row, unit] += offset + size * noise[row, unit] if row < noisy else offset
        return
    for row in range(rows):
        for unit in range(units):
            offset = bias[unit]
            drive[row, unit] += offset + scale[unit] * noise[row, unit] if noisy else offset


@inline
def respond(run: Running, step: int, inputs: Floats, noise: Floats, outputs: Floats) -> None:
    """Fill a step's outputs. Arrays are shaped (trial, channel), and `noise` may have no rows."""
    trace, drive = run.trace, run.drive
    send(inputs, run.w_in.forward, drive, False)
    _add_offsets(drive, run.bias, run.noise_scale, noise)
    advance(run.links, run.form, trace, step, drive)
    rates, is_narrow = (
        rows_of(trace.rates, step + 1, trace.trials),
        drive.shape[1] == narrow.COLUMNS,
    )
    if is_narrow:
        narrow.multiply(rates, run.w_out.forward.values, drive, False)
    w_out = run.w_out.backward.values
    for output in range(np.uint64(len(run.offsets))):
        for row in range(np.uint64(trace.trials)):
            read = drive[row, output] if is_narrow else _read(w_out, output, rates, row)
            outputs[row, output] = read + run.offsets[output]


@kernel
def forward(run: Running, inputs: Floats, noise: Floats, outputs: Floats) -> None:
    """A whole run, once it has begun."""
    stay_separate()
    for step in range(len(inputs)):
        respond(run, step, inputs[step], noise[step], outputs[step])


@kernel
def backward(
    run: Running, parameters: Parameters, room: Returning, inputs: Floats, by_outputs: Floats
) -> None:
    """Add to the gradients. Arrays are shaped (step × trial, channel)."""
    stay_separate()
    rows, trials = len(inputs), run.trace.trials
    by_rates, by_drive = room.by_rates[:rows], room.by_drive[:rows]
    send(by_outputs, run.w_out.backward, by_rates, False)
    _learn_readout(run.w_out, parameters, room, run.trace.rates[trials:], by_outputs)
    differentiate(
        run.links, run.form, run.trace, by_rates[:0], by_rates, by_drive, room.by_tape, room.carried
    )
    learn(run.w_in, inputs, by_drive)
    _add_rows(by_drive, parameters.by_bias)
    plain, gated, a, b, listing = run.links
    for index, link in enumerate((plain, gated, a, b, run.w_in, run.w_out)):
        hand_over(parameters.sources[index], link)
    hand_over_listing(parameters.sources[1], listing)


@inline
def _learn_readout(
    w_out: Link, parameters: Parameters, room: Returning, rates: Floats, by_outputs: Floats
) -> None:
    """The gradient of W_out is found as that of its transpose, which fills the lanes."""
    by_w_out, by_offsets = room.by_w_out, room.by_offsets
    by_offsets[:] = 0
    _add_rows(by_outputs, by_offsets)
    for output in range(len(parameters.by_output_bias)):
        parameters.by_output_bias[output] += by_offsets[output]
    if not len(w_out.gradient):
        return
    for output in range(len(by_w_out)):
        for first in range(0, by_w_out.shape[1], WIDTH):
            centre = load(parameters.centre, (0, first)) if len(parameters.centre) else spread(0)
            store(by_w_out, (output, first), centre * -by_offsets[output])
    learn(Link(w_out.backward, w_out.forward, by_w_out), by_outputs, rates)
    transpose(by_w_out, w_out.gradient, len(by_w_out), len(w_out.gradient))


@inline
def _add_rows(rows: Floats, sums: Floats) -> None:
    whole = len(sums) - len(sums) % WIDTH
    for first in range(0, whole, WIDTH):
        summed = load(sums, (first,))
        for row in range(len(rows)):
            summed += load(rows, (row, first))
        store(sums, (first,), summed)
    last = len(sums) - 1
    for first in range(whole, len(sums), 4):  # several sums, since one would wait on each addition
        i, j, k = np.uint64(first), np.uint64(min(first + 1, last)), np.uint64(min(first + 2, last))
        m = np.uint64(min(first + 3, last))
        a, b, c, d = sums[i], sums[j], sums[k], sums[m]
        for row in range(np.uint64(len(rows))):
            a, b, c, d = a + rows[row, i], b + rows[row, j], c + rows[row, k], d + rows[row, m]
        sums[i], sums[j], sums[k], sums[m] = a, b, c, d
