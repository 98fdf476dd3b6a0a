"""Backpropagation through the conductance-based network with its loop.

It replays one stretch of steps at a time from a kept state, so that its tape stays in the cache.
A group of presentations, its members, go back in step and share each pass over the loop's weights.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32

from gatedloops.models.conductance.arrivals import deliver, scatter, spikes_at, spikes_before
from gatedloops.models.conductance.kernel import (
    History,
    Network,
    Spikes,
    copy_row,
    copy_state,
    reset,
)
from gatedloops.models.conductance.membrane import EXCITATION, INHIBITION, Cells, advance, retreat
from gatedloops.models.conductance.readout import fill_by_spike, read_back
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import Floats
from gatedloops.simd.products import Panels, multiply

STRETCH = 32
"""Time steps between the states kept for the backward pass."""

BLOCK = 4
"""Time steps whose derivatives by the E spikes are made at once. It divides STRETCH."""


class Gradients(NamedTuple):
    """The loss's derivatives by the outputs (given) and by the weights (added to).

    Those of a frozen loop have no rows.
    """

    scores: Floats
    counts: Floats
    w_in: Floats
    w_out: Floats
    w_ei: Floats
    w_ie: Floats


class Readout(NamedTuple):
    """W_out transposed, and the derivative by z W_out as (member, step, output)."""

    transposed: Floats
    by_received: Floats


class Loop(NamedTuple):
    """The loop's matrices, transposed and damped. Unless it is `exact`, only their means."""

    exact: bool
    mean_ei: float32
    mean_ie: float32
    ei: Panels
    ie: Panels


class Scratch(NamedTuple):
    """A population's working memory.

    `tape` is (member, step, entry), `adjoint` (row, member, cell), and `by_spike` (step, member,
    cell). `passed` has what each member passes round the loop, summed over cells.
    """

    state: Floats
    tape: Floats
    adjoint: Floats
    by_spike: Floats
    passed: Floats


@inline
def _reset_fired(cells: Cells, state: Floats, fired: SpikeTrains, trial: int, step: int) -> None:
    _, start, stop = spikes_at(fired, trial, step)
    for spike in range(start, stop):
        reset(cells, state, fired.channels[np.uint64(spike)], step)


@inline
def _replay(
    net: Network,
    spikes: Spikes,
    history: History,
    e: Scratch,
    i: Scratch,
    trial: int,
    member: int,
    steps: tuple[int, int],
) -> None:
    """Tape a stretch. The spikes are known, so each population goes through it alone."""
    (start, stop), unknown = steps, float32(0)
    copy_state(history.e[trial, start // STRETCH], e.state)
    for step in range(start, stop):
        slot = history.slots[trial, step]
        if slot:
            copy_row(history.bursts[trial, slot - 1], e.state[INHIBITION])
        else:
            deliver(e.state[INHIBITION], net.w_ie, spikes_before(spikes.i, trial, step), unknown)
        deliver(e.state[EXCITATION], net.w_in, spikes_at(spikes.input, trial, step), unknown)
        halvings = history.halvings[trial, 0, step]
        advance(net.e, e.state, step, halvings, True, e.tape[member, step - start], True)
        _reset_fired(net.e, e.state, spikes.e, trial, step)
    if net.replayed:
        return
    copy_state(history.i[trial, start // STRETCH], i.state)
    for step in range(start, stop):
        deliver(i.state[EXCITATION], net.w_ei, spikes_before(spikes.e, trial, step), unknown)
        halvings = history.halvings[trial, 1, step]
        advance(net.i, i.state, step, halvings, False, i.tape[member, step - start], True)
        _reset_fired(net.i, i.state, spikes.i, trial, step)


@inline
def _step_back(
    net: Network,
    spikes: Spikes,
    gradients: Gradients,
    loop: Loop,
    e: Scratch,
    i: Scratch,
    trial: int,
    member: int,
    step: int,
) -> None:
    """Go back from the next step's conductances to this step's, and add to the gradients."""
    damped, row = net.e.gradient_scale, np.uint64(step) % np.uint64(STRETCH)
    if len(gradients.w_ei):
        d_excitation, d_inhibition = i.adjoint[EXCITATION, member], e.adjoint[INHIBITION, member]
        scatter(gradients.w_ei, spikes_at(spikes.e, trial, step), d_excitation, damped)
        scatter(gradients.w_ie, spikes_at(spikes.i, trial, step), d_inhibition, damped)
    by_e, by_i = float32(0), gradients.counts[trial, 1]
    if not loop.exact:
        by_e, by_i = loop.mean_ei * i.passed[member], by_i + loop.mean_ie * e.passed[member]
    if not net.replayed:
        tape, by_spike = i.tape[member, row], i.by_spike[0, member]
        i.passed[member] = retreat(net.i, i.adjoint, member, tape, by_spike, by_i, False, False)
    tape, by_spike = e.tape[member, row], e.by_spike[row % np.uint64(BLOCK), member]
    added = retreat(net.e, e.adjoint, member, tape, by_spike, by_e, True, loop.exact)
    e.passed[member] = net.e.inhibitory_decay * e.passed[member] + added
    drive = spikes_at(spikes.input, trial, step)
    scatter(gradients.w_in, drive, e.adjoint[EXCITATION, member], damped)


@kernel
def differentiate(
    net: Network,
    spikes: Spikes,
    history: History,
    gradients: Gradients,
    readout: Readout,
    loop: Loop,
    e: Scratch,
    i: Scratch,
) -> None:
    """Backpropagate through all steps. Replayed spikes are constants."""
    steps, trials, cells = history.output.shape[1], len(history.output), (0, net.w_in.shape[1])
    for leader in range(0, trials, len(e.tape)):
        members = min(len(e.tape), trials - leader)
        for population in (e, i):
            population.adjoint[:], population.passed[:] = 0, 0
        for member in range(members):
            trial, by_received = leader + member, readout.by_received[member]
            by_scores, voltages = gradients.scores[trial], history.output[trial]
            read_back(
                net.outputs, spikes.e, trial, by_scores, voltages, by_received, gradients.w_out
            )
        for step in range(steps - 1, -1, -1):
            if step == steps - 1 or (step + 1) % STRETCH == 0:
                stretch = (step - step % STRETCH, step + 1)
                for member in range(members):
                    _replay(net, spikes, history, e, i, leader + member, member, stretch)
            if step == steps - 1 or (step + 1) % BLOCK == 0:
                for member in range(members):
                    block = readout.by_received[member, step - step % BLOCK : step + 1]
                    common = gradients.counts[leader + member, 0]
                    fill_by_spike(readout.transposed, block, common, cells, e.by_spike, member)
            if loop.exact:
                multiply(i.adjoint[EXCITATION], loop.ei, e.by_spike[step % BLOCK, :members], True)
                multiply(e.adjoint[INHIBITION], loop.ie, i.by_spike[0, :members], False)
            for member in range(members):
                _step_back(net, spikes, gradients, loop, e, i, leader + member, member, step)
