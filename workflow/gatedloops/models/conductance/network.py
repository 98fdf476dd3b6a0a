"""Conductance-based integrate-and-fire cells with an excitatory-inhibitory (PING) loop.

Matrices have source rows and target columns. This is the definition, the oracle of the fused
kernel, and the path for any device other than a CPU.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn

from gatedloops.models.conductance import fused as conductance_fused
from gatedloops.models.conductance.cells import CellState, cell_step, spike
from gatedloops.models.conductance.circuit import CellType, Circuit, Readout
from gatedloops.models.conductance.packing import Parts
from gatedloops.models.scan import dense_by_step, scan
from gatedloops.simd.events import SpikeTrains

LOOP_SPREAD = 0.1
"""The SD of the loop's weights as a fraction of their mean."""

_NO_READOUT = Readout(outputs=1, tau_ms=1, weight_mean=0, weight_sd=0, gradient_damping=1)


class State(NamedTuple):
    e: CellState
    i: CellState
    u: Tensor
    summed: Tensor


class Replay(NamedTuple):
    """Input spikes, with `inhibitory` ones that take the I cells' place and so open the loop."""

    spikes: SpikeTrains
    inhibitory: SpikeTrains


Drive = SpikeTrains | Replay
Reading = Callable[[State], tuple[Tensor, ...]]


class Response(NamedTuple):
    """For each presentation: the class scores, and each population's mean rate."""

    scores: Tensor
    e_rate_hz: Tensor
    i_rate_hz: Tensor


class Recording(NamedTuple):
    """One population, shaped (presentation, step, cell). Voltage is taken after the reset."""

    spikes: NDArray[np.bool_]
    v: NDArray[np.float32]
    g_e: NDArray[np.float32]
    g_i: NDArray[np.float32]


class ConductanceNetwork(nn.Module):
    """The circuit with a leaky readout. At `loop_strength` 0 it is the feedforward "COBA".

    `w_ei` and `w_ie` hold the frozen loop at strength 1, so `loop_strength` can be set at any time.
    Networks of one seed start from the same weights, whatever their strength. `tonic_us` is a
    constant inhibition of the E cells. With `fused`, float32 networks on a CPU run on the kernel.
    """

    w_ei: Tensor
    w_ie: Tensor
    tonic_us = 0.0

    def __init__(
        self,
        circuit: Circuit,
        readout: Readout | None = None,
        *,
        seed: int,
        loop_strength: float = 0.0,
        fused: bool = True,
    ) -> None:
        super().__init__()
        self.circuit, self.readout = circuit, readout or _NO_READOUT
        self.loop_strength, self.fused = loop_strength, fused
        generator = torch.Generator().manual_seed(seed)
        n_e, n_i = circuit.excitatory.count, circuit.inhibitory.count

        def draw(sources: int, targets: int, mean: float, sd: float) -> Tensor:
            return (mean + sd * torch.randn(sources, targets, generator=generator)).clamp(min=0)

        w_in = draw(circuit.inputs, n_e, circuit.input_mean_us, circuit.input_sd_us)
        kept = torch.rand(w_in.shape, generator=generator) >= circuit.input_sparsity
        self.w_in = nn.Parameter(w_in * kept / ((1 - circuit.input_sparsity) * circuit.inputs))
        self.w_out = nn.Parameter(
            draw(n_e, readout.outputs, readout.weight_mean, readout.weight_sd)
            if readout
            else torch.zeros(n_e, 1)
        )
        self.register_buffer("w_ei", draw(n_e, n_i, 1, LOOP_SPREAD) / n_e)
        self.register_buffer(
            "w_ie", circuit.inhibition_ratio * draw(n_i, n_e, 1, LOOP_SPREAD) / n_i
        )

    def encode(self, rates_hz: ArrayLike, rng: np.random.Generator) -> SpikeTrains:
        """Bernoulli spike trains for input rates shaped (presentation, channel)."""
        chance = np.asarray(rates_hz, dtype=np.float64) * (self.circuit.dt_ms / 1000)
        return SpikeTrains.draw(chance, self.circuit.steps, rng)

    def unfreeze_loop(self) -> None:
        """Make the loop's matrices parameters. They absorb the strength, which becomes 1."""
        self.w_ei = nn.Parameter(self.loop_strength * self.w_ei)
        self.w_ie = nn.Parameter(self.loop_strength * self.w_ie)
        self.loop_strength = 1.0

    def forward(self, spikes: Drive) -> Response:
        circuit, parts = self.circuit, self._parts(spikes)
        if self._runs_fused() and not (parts.replay and self.w_ie.requires_grad):
            scores, counts = conductance_fused.respond(parts)
        else:
            state, (by_step,) = self._scan(parts, _counts)
            counted = self.readout.score == "spikes"
            scores, counts = state.summed / (1 if counted else circuit.steps), by_step.sum(0)
        return Response(
            scores,
            counts[:, 0] / (circuit.excitatory.count * circuit.seconds),
            counts[:, 1] / (circuit.inhibitory.count * circuit.seconds),
        )

    @torch.no_grad()
    def fired(self, spikes: Drive) -> tuple[SpikeTrains, SpikeTrains]:
        """The E and I cells' spikes, as events."""
        if self._runs_fused():
            return conductance_fused.fired(self._parts(spikes))
        _, (e, i) = self._scan(self._parts(spikes), lambda state: (state.e.z > 0, state.i.z > 0))
        return SpikeTrains.from_dense(_by_presentation(e)), SpikeTrains.from_dense(
            _by_presentation(i)
        )

    @torch.no_grad()
    def record(self, spikes: Drive, *, traces: bool = False) -> tuple[Recording, Recording]:
        """The E and I cells' spikes. Voltages and conductances have no steps without `traces`."""
        e, i = (trains.dense() for trains in self.fired(spikes))
        if not traces:
            values = [z[:, :0].astype(np.float32) for z in (e, e, e, i, i, i)]
        elif self._runs_fused():
            values = conductance_fused.traces(self._parts(spikes))
        else:
            _, steps = self._scan(self._parts(spikes), lambda state: (*state.e[:3], *state.i[:3]))
            values = list(map(_by_presentation, steps))
        return Recording(e, *values[:3]), Recording(i, *values[3:])

    @torch.no_grad()
    def constrain(self) -> None:
        """Dale's law: conductances and readout weights are never negative."""
        for weight in self.parameters():
            weight.clamp_(min=0)

    def initial_state(self, presentations: int) -> State:
        def at_rest(cells: CellType) -> CellState:
            zero = self.w_in.new_zeros(presentations, cells.count)
            return CellState(zero + self.circuit.rest_mv, zero, zero, zero, zero)

        output = self.w_in.new_zeros(presentations, self.readout.outputs)
        return State(
            at_rest(self.circuit.excitatory), at_rest(self.circuit.inhibitory), output, output
        )

    def step(self, state: State, x: Tensor) -> State:
        """Input spikes `x` act at once, the loop's one step late. The output's reset subtracts 1.

        ũ = β u + (1 - β) / dt · z_E W_out, and a score sums ũ or the output's spikes over steps.
        """
        circuit, damping = self.circuit, self.readout.gradient_damping
        i, inhibition = state.i, x.new_zeros(())
        if self.loop_strength:
            inhibition = self.loop_strength * (state.i.z @ self.w_ie)
            excitation = self.loop_strength * (state.e.z @ self.w_ei)
            i = cell_step(state.i, excitation, 0.0, circuit.inhibitory, circuit, damping)
        e = cell_step(
            state.e, x @ self.w_in, inhibition, circuit.excitatory, circuit, damping, self.tonic_us
        )
        beta = math.exp(-circuit.dt_ms / self.readout.tau_ms)
        u = beta * state.u + (1 - beta) / circuit.dt_ms * (e.z @ self.w_out)
        o = spike(u - 1)
        return State(e, i, u - o, state.summed + (o if self.readout.score == "spikes" else u))

    def _scan(self, parts: Parts, read: Reading) -> tuple[State, tuple[Tensor, ...]]:
        """The last state, and what `read` takes from the state after each step."""

        def advance(state: State, x: Tensor, *replayed: Tensor) -> tuple[State, tuple[Tensor, ...]]:
            state = self.step(state, x.to(self.w_in.dtype))
            for z in replayed:
                state = state._replace(i=state.i._replace(z=z.to(self.w_in.dtype)))
            return state, read(state)

        given = [parts.spikes] if parts.replay is None else [parts.spikes, parts.replay]
        inputs = (dense_by_step(trains, self.w_in.device) for trains in given)
        return scan(advance, self.initial_state(len(parts.spikes.starts)), *inputs)

    def _parts(self, drive: Drive) -> Parts:
        spikes, replay = drive if isinstance(drive, Replay) else (drive, None)
        steps, n_i = self.circuit.steps, self.circuit.inhibitory.count
        if (spikes.steps, spikes.width) != (steps, len(self.w_in)):
            raise ValueError(
                f"the network takes {steps} steps of {len(self.w_in)} channels, "
                f"but was given {spikes.steps} steps of {spikes.width}"
            )
        if replay and (replay.starts.shape, replay.width) != (spikes.starts.shape, n_i):
            raise ValueError(f"a replay needs the input's presentations and steps, of {n_i} cells")
        for name, value in {"loop_strength": self.loop_strength, "tonic_us": self.tonic_us}.items():
            if not 0 <= value < math.inf:
                raise ValueError(f"{name} must be 0 or more, not {value}")
        weights = (self.w_in, self.w_out, self.w_ei, self.w_ie)
        constants = (self.circuit, self.readout, self.loop_strength, self.tonic_us)
        return Parts(*constants, *weights, spikes, replay)

    def _runs_fused(self) -> bool:
        redefined = type(self).step is not ConductanceNetwork.step
        return self.fused and not redefined and conductance_fused.supports(self.w_out)


def _counts(state: State) -> tuple[Tensor, ...]:
    return (torch.stack([state.e.z.sum(1), state.i.z.sum(1)], 1),)


def _by_presentation(steps: Tensor) -> NDArray[Any]:
    return steps.transpose(0, 1).cpu().numpy()
