"""The conductance-based network's CPU kernel, behind torch's autograd."""

import math
from typing import Any

import numpy as np
import torch
from numpy import float32
from numpy.typing import NDArray
from torch import Tensor

from gatedloops.kernels import conductance, conductance_adjoint, membrane
from gatedloops.kernels.conductance import STRETCH, History, Network, Population
from gatedloops.kernels.conductance_adjoint import SKEW, Gradients
from gatedloops.kernels.events import SpikeTrains
from gatedloops.kernels.lanes import WIDTH, Floats, aligned, padded
from gatedloops.models.circuit import CellType, Circuit, Readout
from gatedloops.models.padding import whole_lanes

_LARGEST_SPREAD = 0.15
_NO_RASTER = np.empty((0, 0, 0), bool)


def supports(strength: float, w_in: Tensor, w_out: Tensor, w_ei: Tensor, w_ie: Tensor) -> bool:
    """Whether the kernel computes what the definition does.

    Its backward pass puts each loop matrix's mean in the matrix's place, which is accurate only for
    a frozen loop of nearly uniform weights.
    """
    if w_in.device.type != "cpu" or w_in.dtype != torch.float32 or w_out.shape[1] > WIDTH:
        return False
    if not (strength and torch.is_grad_enabled()):
        return True
    return all(not w.requires_grad and _is_nearly_uniform(w) for w in (w_ei, w_ie))


def respond(
    spikes: SpikeTrains, circuit: Circuit, readout: Readout, strength: float, *weights: Tensor
) -> tuple[Tensor, Tensor]:
    """Class scores, and spike counts shaped (presentation, population)."""
    net = _network(circuit, readout, strength, *weights)
    w_in, w_out = weights[:2]
    taped = torch.is_grad_enabled() and (w_in.requires_grad or w_out.requires_grad)
    result: tuple[Tensor, Tensor] = _Fused.apply(w_in, w_out, net, circuit, spikes, taped)
    return result


def record(
    spikes: SpikeTrains,
    circuit: Circuit,
    readout: Readout,
    strength: float,
    *weights: Tensor,
    traces: bool,
) -> list[tuple[NDArray[Any], ...]]:
    """Each population's spikes, voltage, and excitatory and inhibitory conductance."""
    net = _network(circuit, readout, strength, *weights)
    n_e, n_i = circuit.excitatory.count, circuit.inhibitory.count
    presentations, width = len(spikes.starts), padded(n_e)
    raster = np.zeros((presentations, circuit.steps, width + n_i), bool)
    history = _history(net, spikes, 1, circuit.steps + 1 if traces else 0)
    _simulate(net, circuit, spikes, history, raster)

    def unpack(fired: NDArray[np.bool_], states: Floats) -> tuple[NDArray[Any], ...]:
        after = np.zeros((presentations, circuit.steps * traces, 4, fired.shape[2]), float32)
        after[:, :, membrane.VOLTAGE] = net.e.rest  # the kernel keeps no row that stays at rest
        after[:, :, : states.shape[2]] = states[:, 1:, :, : fired.shape[2]]
        return (
            fired,
            after[:, :, membrane.VOLTAGE] + circuit.excitatory_reversal_mv,
            after[:, :, membrane.EXCITATION] / net.e.excitatory_decay,
            after[:, :, membrane.INHIBITION] / net.e.inhibitory_decay,
        )

    return [unpack(raster[..., :n_e], history.e), unpack(raster[..., width:], history.i)]


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any,
        w_in: Tensor,
        w_out: Tensor,
        net: Network,
        circuit: Circuit,
        spikes: SpikeTrains,
        taped: bool,
    ) -> tuple[Tensor, Tensor]:
        times = math.ceil(circuit.steps / STRETCH) if taped else 0
        history = _history(net, spikes, STRETCH, times)
        scores, counts = _simulate(net, circuit, spikes, history, _NO_RASTER)
        ctx.call = (net, circuit, spikes)
        # Saved as tensors, so that autograd frees them once the backward pass has run.
        ctx.save_for_backward(w_in, w_out, *map(torch.from_numpy, history[1:]))
        return torch.tensor(scores[:, : w_out.shape[1]]), torch.tensor(counts, dtype=torch.float32)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, by_scores: Tensor, by_counts: Tensor) -> tuple[Tensor | None, ...]:
        net, circuit, spikes = ctx.call
        _, w_out, *states = ctx.saved_tensors
        n_e, n_i = circuit.excitatory.count, circuit.inhibitory.count
        d_in, d_out = torch.zeros(net.w_in.shape), torch.zeros(net.w_out.shape)
        conductance_adjoint.differentiate(
            net,
            spikes,
            _population(n_e),
            _population(n_i),
            History(STRETCH, *(state.numpy() for state in states)),
            Gradients(
                whole_lanes(by_scores), by_counts.contiguous().numpy(), d_in.numpy(), d_out.numpy()
            ),
            conductance_adjoint.Readout(
                whole_lanes(torch.nn.functional.pad(w_out.T, (0, SKEW))),
                np.zeros((STRETCH, WIDTH), float32),
            ),
            (net.w_ei[:, :n_i].mean(), net.w_ie[:, :n_e].mean()),
        )
        return d_in[:, :n_e], d_out[:, : w_out.shape[1]], None, None, None, None


def _is_nearly_uniform(weight: Tensor) -> bool:
    flat = weight.flatten()
    return bool(flat @ flat <= (1 + _LARGEST_SPREAD**2) * flat.sum() ** 2 / len(flat))


def _simulate(
    net: Network, circuit: Circuit, spikes: SpikeTrains, history: History, raster: NDArray[np.bool_]
) -> tuple[Floats, NDArray[np.int64]]:
    scores = aligned(len(spikes.starts), WIDTH)
    counts = np.zeros((len(scores), 2), np.int64)
    e, i = _population(circuit.excitatory.count), _population(circuit.inhibitory.count)
    conductance.simulate(net, spikes, e, i, history, scores, counts, raster)
    return scores, counts


def _population(size: int) -> Population:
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
        adjoint=aligned(2, width),
        rows=rows,
    )


def _history(net: Network, spikes: SpikeTrains, interval: int, times: int) -> History:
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


def _cells(cells: CellType, circuit: Circuit, damping: float) -> membrane.Cells:
    dt_over_capacitance = circuit.dt_ms / cells.capacitance_nf
    origin = circuit.excitatory_reversal_mv
    return membrane.Cells(
        leak=float32(cells.leak_us),
        rest=float32(circuit.rest_mv - origin),
        reset=float32(circuit.reset_mv - origin),
        threshold=float32(circuit.threshold_mv - origin),
        inhibitory_reversal=float32(circuit.inhibitory_reversal_mv - origin),
        excitatory_decay=float32(math.exp(-circuit.dt_ms / circuit.tau_ampa_ms)),
        inhibitory_decay=float32(math.exp(-circuit.dt_ms / circuit.tau_gaba_ms)),
        refractory_steps=float32(circuit.refractory_steps(cells)),
        gradient_scale=float32(1 / damping),
        quadratic=membrane.fit_gain(dt_over_capacitance, 2, membrane.QUADRATIC_RANGE),
        quartic=membrane.fit_gain(dt_over_capacitance, 4, membrane.QUARTIC_RANGE),
    )


def _network(circuit: Circuit, readout: Readout, strength: float, *weights: Tensor) -> Network:
    w_in, w_out, w_ei, w_ie = weights
    n_e, n_i = circuit.excitatory.count, circuit.inhibitory.count
    shapes = [w_in.shape[1], len(w_out), *w_ei.shape, *w_ie.shape]
    if shapes != [n_e, n_e, n_e, n_i, n_i, n_e]:
        raise ValueError(f"the weights do not fit a circuit of {n_e} E and {n_i} I cells")
    beta = math.exp(-circuit.dt_ms / readout.tau_ms)
    return Network(
        e=_cells(circuit.excitatory, circuit, readout.gradient_damping),
        i=_cells(circuit.inhibitory, circuit, readout.gradient_damping),
        w_in=whole_lanes(w_in),
        w_ei=whole_lanes(strength * (w_ei if strength else w_ei[:1])),
        w_ie=whole_lanes(strength * (w_ie if strength else w_ie[:1])),
        w_out=whole_lanes(w_out),
        looped=bool(strength),
        output_decay=float32(beta),
        output_gain=float32((1 - beta) / circuit.dt_ms),
    )
