"""A conductance-based network's constants and working memory, as its kernel takes them."""

import math
from typing import NamedTuple

import numpy as np
from numpy import float32
from torch import Tensor

from gatedloops.models.conductance import adjoint, membrane
from gatedloops.models.conductance.circuit import CellType, Circuit, Readout
from gatedloops.models.conductance.kernel import History, Network, Population, Spikes
from gatedloops.models.conductance.readout import OUTPUTS, Outputs
from gatedloops.models.padding import whole_lanes
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import WIDTH, Floats, aligned, padded, zeros

SKEW = WIDTH // 2
"""Unused columns after a row, so that rows of 1,024 cells do not share the same cache sets."""


class Parts(NamedTuple):
    """A network with its input."""

    circuit: Circuit
    readout: Readout
    strength: float
    tonic_us: float
    w_in: Tensor
    w_out: Tensor
    w_ei: Tensor
    w_ie: Tensor
    spikes: SpikeTrains
    replay: SpikeTrains | None


def population(size: int) -> Population:
    words = np.zeros(padded(padded(size) // WIDTH), np.uint32)
    return Population(size, aligned(4, padded(size)), words.view(float32), words)


def scratch(width: int, members: int, inhibited: bool) -> adjoint.Scratch:
    return adjoint.Scratch(
        state=aligned(4, width),
        tape=aligned(members, adjoint.STRETCH, (3 + inhibited) * width),
        adjoint=aligned(4, members, width + SKEW),
        by_spike=zeros(adjoint.BLOCK if inhibited else 1, members, width + SKEW),
        passed=aligned(members),
    )


def spikes(parts: Parts, keeping: bool) -> Spikes:
    """Room for every possible spike. Only the pages that spikes reach are allocated."""
    circuit, starts = parts.circuit, parts.spikes.starts

    def room(cells: CellType) -> SpikeTrains:
        most = cells.count * math.ceil(circuit.steps / circuit.refractory_steps(cells))
        channels = np.empty(most * (len(starts) if keeping else 1) + 1, np.int32)
        return SpikeTrains(np.zeros(starts.shape, np.int64), channels, cells.count)

    return Spikes(parts.spikes, room(circuit.excitatory), parts.replay or room(circuit.inhibitory))


def history(net: Network, parts: Parts, interval: int, times: int, taped: bool) -> History:
    presentations, steps = len(parts.spikes.starts), parts.circuit.steps * taped
    n_e, n_i = net.w_in.shape[1], net.w_ei.shape[1]
    return History(
        interval,
        aligned(presentations, times, 4 if net.looped else 3, n_e),
        aligned(presentations, times, 3 * net.looped, n_i),
        aligned(presentations, steps, net.outputs.weights.shape[1]),
        np.empty((presentations, 2, steps), np.int64),
        aligned(presentations, steps // 16 * net.looped, n_e),
        np.zeros((presentations, steps * net.looped), np.int32),
    )


def by_output(values: Tensor) -> Floats:
    """A copy whose columns, one for each output, are padded to whole lanes of the readout."""
    rows, outputs = values.shape
    array = zeros(rows, outputs + -outputs % OUTPUTS)
    array[:, :outputs] = values.detach().numpy()
    return array


def _cells(
    cells: CellType, circuit: Circuit, damping: float, tonic_us: float = 0
) -> membrane.Cells:
    dt_over_capacitance = circuit.dt_ms / cells.capacitance_nf
    origin = circuit.excitatory_reversal_mv
    rest, inhibitory_reversal = circuit.rest_mv - origin, circuit.inhibitory_reversal_mv - origin
    return membrane.Cells(
        leak=float32(cells.leak_us + tonic_us),
        leak_current=float32(cells.leak_us * rest + tonic_us * inhibitory_reversal),
        rest=float32(rest),
        reset=float32(circuit.reset_mv - origin),
        threshold=float32(circuit.threshold_mv - origin),
        inhibitory_reversal=float32(inhibitory_reversal),
        excitatory_decay=float32(math.exp(-circuit.dt_ms / circuit.tau_ampa_ms)),
        inhibitory_decay=float32(math.exp(-circuit.dt_ms / circuit.tau_gaba_ms)),
        refractory_steps=float32(circuit.refractory_steps(cells)),
        gradient_scale=float32(1 / damping),
        quadratic=membrane.fit_gain(dt_over_capacitance, 2, membrane.QUADRATIC_RANGE),
        quartic=membrane.fit_gain(dt_over_capacitance, 4, membrane.QUARTIC_RANGE),
    )


def network(parts: Parts) -> Network:
    circuit, readout, strength, tonic_us, w_in, w_out, w_ei, w_ie, _, replay = parts
    looped = bool(strength or replay)
    beta = math.exp(-circuit.dt_ms / readout.tau_ms)
    gain, counted = (1 - beta) / circuit.dt_ms, readout.score == "spikes"

    def scaled(weights: Tensor) -> Floats:
        used = weights if looped else weights[:1]
        return whole_lanes(used if strength == 1 else strength * used)

    return Network(
        e=_cells(circuit.excitatory, circuit, readout.gradient_damping, tonic_us),
        i=_cells(circuit.inhibitory, circuit, readout.gradient_damping),
        w_in=whole_lanes(w_in),
        w_ei=scaled(w_ei),
        w_ie=scaled(w_ie),
        outputs=Outputs(by_output(w_out), float32(beta), float32(gain), counted),
        looped=looped,
        replayed=replay is not None,
    )
