"""A conductance-based network's constants and working memory, as its kernel takes them."""

import math
from typing import NamedTuple

import numpy as np
from numpy import float32
from torch import Tensor

from gatedloops.models.conductance import membrane
from gatedloops.models.conductance.adjoint import SKEW
from gatedloops.models.conductance.circuit import CellType, Circuit, Readout
from gatedloops.models.conductance.kernel import STRETCH, History, Network, Population
from gatedloops.models.padding import whole_lanes
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import WIDTH, aligned, padded

NO_SPIKES = SpikeTrains(np.empty((0, 1), np.int64), np.empty(0, np.int32), 0)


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
    width = padded(size)
    rows = aligned(STRETCH + 1, width + SKEW)
    rows[:] = 0
    return Population(
        size=size,
        state=aligned(4, width),
        peaks=np.zeros(4, float32),
        words=np.zeros(padded(width // WIDTH), np.uint32),
        fired=np.empty((STRETCH, width + 16), np.int32),
        counts=np.zeros(STRETCH, np.int64),
        tape=aligned(STRETCH, 4, width + SKEW),
        adjoint=aligned(4, width),
        rows=rows,
    )


def history(net: Network, spikes: SpikeTrains, interval: int, times: int) -> History:
    presentations, steps = len(spikes.starts), spikes.starts.shape[1] - 1
    n_e, n_i, taped = net.w_in.shape[1], net.w_ei.shape[1], times and interval == STRETCH
    rows = 4 if net.looped else 3
    return History(
        interval,
        aligned(presentations, times, rows, n_e),
        aligned(presentations, times, 3 * net.looped, n_i),
        aligned(presentations, steps if taped else 0, WIDTH),
        aligned(presentations, steps // 16 if net.looped and taped else 0, n_e),
        np.zeros((presentations, steps if taped else 0), np.int32),
    )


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
    return Network(
        e=_cells(circuit.excitatory, circuit, readout.gradient_damping, tonic_us),
        i=_cells(circuit.inhibitory, circuit, readout.gradient_damping),
        w_in=whole_lanes(w_in),
        w_ei=whole_lanes(strength * (w_ei if looped else w_ei[:1])),
        w_ie=whole_lanes(strength * (w_ie if looped else w_ie[:1])),
        w_out=whole_lanes(w_out),
        looped=looped,
        output_decay=float32(beta),
        output_gain=float32((1 - beta) / circuit.dt_ms),
        counted=readout.score == "spikes",
        replay=replay or NO_SPIKES,
    )
