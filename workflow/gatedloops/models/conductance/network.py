"""Conductance-based integrate-and-fire cells with an excitatory-inhibitory (PING) loop.

Matrices have source rows and target columns. This is the definition, the oracle of the fused
kernel, and the path for any device other than a CPU.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.models import graphs
from gatedloops.models.conductance import fused
from gatedloops.models.conductance.cells import CellState, cell_step, spike
from gatedloops.models.conductance.circuit import CellType, Circuit, Readout
from gatedloops.models.conductance.packing import Parts
from gatedloops.models.conductance.tensor_cores import Matrix, prepared, product
from gatedloops.models.devices import suits_kernels
from gatedloops.models.fusion import fuse
from gatedloops.models.guards import LARGEST, redefines, require_finite, require_shapes
from gatedloops.models.initial import as_floats
from gatedloops.models.scan import dense_by_step, scan
from gatedloops.models.views import view
from gatedloops.simd.events import SpikeTrains
from gatedloops.simd.lanes import WIDTH

LOOP_SPREAD = 0.1
"""The SD of the loop's weights as a fraction of their mean."""

_MATRICES = ("w_in", "w_out", "w_ei", "w_ie")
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
    """The class scores, and each population's mean rate, of each presentation."""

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
    constant inhibition of the E cells. The `state_dict` has both as its extra state. With `fused`,
    float32 networks on a CPU run on the kernel.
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

        single: dict[str, Any] = {"generator": generator, "dtype": torch.float32}

        def draw(sources: int, targets: int, mean: float, sd: float) -> Tensor:
            return as_floats(mean + sd * torch.randn(sources, targets, **single)).clamp(min=0)

        w_in = draw(circuit.inputs, n_e, circuit.input_mean_us, circuit.input_sd_us)
        kept = torch.rand(w_in.shape, **single) >= circuit.input_sparsity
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

    def get_extra_state(self) -> Tensor:
        return torch.tensor([float(self.loop_strength), float(self.tonic_us)], dtype=torch.float64)

    def set_extra_state(self, state: Tensor) -> None:
        for name, value in zip(("loop_strength", "tonic_us"), state.tolist(), strict=True):
            if not isinstance(getattr(self, name), nn.Parameter):  # which has a key of its own
                setattr(self, name, value)

    def _load_from_state_dict(self, state: dict[str, Any], prefix: str, *rest: Any) -> None:
        """Load as usual. The matrices alone leave the strength and the inhibition as they are."""
        state.setdefault(f"{prefix}_extra_state", self.get_extra_state())
        super()._load_from_state_dict(state, prefix, *rest)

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
        circuit, (parts, on_kernel) = self.circuit, self._parts(spikes)

        def respond(*tensors: Tensor) -> tuple[Tensor, Tensor]:
            then = {"loop_strength": parts.strength, "tonic_us": parts.tonic_us}
            matrices = dict(zip(_MATRICES, tensors[:4], strict=True))
            return view(self, **then, **matrices)._respond(*tensors[4:])

        def define(*weights: Tensor) -> tuple[Tensor, Tensor]:
            return respond(*weights, *self._dense(parts))

        weights = (parts.w_in, parts.w_out, parts.w_ei, parts.w_ie)
        if on_kernel and not (parts.replay and self.w_ie.requires_grad):
            scores, counts = fuse(partial(fused.respond, parts), define, *weights)
        elif self._is_usual():
            constants = (type(self), circuit, self.readout, parts.strength, parts.tonic_us)
            scores, counts = graphs.replay(constants, respond, *weights, *self._dense(parts))
        else:
            scores, counts = self._respond(*self._dense(parts))
        return Response(
            scores,
            counts[:, 0] / (circuit.excitatory.count * circuit.seconds),
            counts[:, 1] / (circuit.inhibitory.count * circuit.seconds),
        )

    @torch.no_grad()
    def fired(self, spikes: Drive) -> tuple[SpikeTrains, SpikeTrains]:
        """The E and I cells' spikes, as events."""
        parts, on_kernel = self._parts(spikes)
        if on_kernel:
            return fused.fired(parts)
        _, (e, i) = self._scan(self._dense(parts), lambda s: (s.e.z > 0, s.i.z > 0))
        return SpikeTrains.from_dense(_by_presentation(e)), SpikeTrains.from_dense(
            _by_presentation(i)
        )

    @torch.no_grad()
    def record(self, spikes: Drive, *, traces: bool = False) -> tuple[Recording, Recording]:
        """The E and I cells' spikes. Voltages and conductances have no steps without `traces`."""
        e, i = (trains.dense() for trains in self.fired(spikes))
        if traces:
            values = self._traces(*self._parts(spikes))
        else:
            values = [z[:, :0].astype(np.float32) for z in (e, e, e, i, i, i)]
        return Recording(e, *values[:3]), Recording(i, *values[3:])

    @torch.no_grad()
    def constrain(self) -> None:
        """Apply Dale's law: conductances and readout weights are never negative."""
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
        """Advance one step. Input spikes `x` act at once, and the loop's one step late.

        ũ = β u + (1 - β) / dt · z_E W_out, and a score sums ũ or the output's spikes over steps.
        The output's reset subtracts 1.
        """
        return self._step(state, x @ self.w_in, *map(Matrix, (self.w_out, self.w_ei, self.w_ie)))

    def _step(
        self, state: State, drive: Tensor, w_out: Matrix, w_ei: Matrix, w_ie: Matrix
    ) -> State:
        circuit, damping = self.circuit, self.readout.gradient_damping
        i, inhibition = state.i, drive.new_zeros(())
        if self.loop_strength:
            inhibition = self.loop_strength * product(state.i.z, w_ie)
            excitation = self.loop_strength * product(state.e.z, w_ei)
            i = cell_step(state.i, excitation, 0.0, circuit.inhibitory, circuit, damping)
        e = cell_step(
            state.e, drive, inhibition, circuit.excitatory, circuit, damping, self.tonic_us
        )
        beta = math.exp(-circuit.dt_ms / self.readout.tau_ms)
        u = beta * state.u + (1 - beta) / circuit.dt_ms * product(e.z, w_out)
        o = spike(u - 1)
        return State(e, i, u - o, state.summed + (o if self.readout.score == "spikes" else u))

    def _respond(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        state, (by_step,) = self._scan(inputs, _counts)
        counted = self.readout.score == "spikes"
        return state.summed / (1 if counted else self.circuit.steps), by_step.sum(0)

    def _traces(self, parts: Parts, on_kernel: bool) -> list[NDArray[Any]]:
        if on_kernel:
            return fused.traces(parts)
        _, steps = self._scan(self._dense(parts), lambda state: (*state.e[:3], *state.i[:3]))
        return list(map(_by_presentation, steps))

    def _scan(self, inputs: Sequence[Tensor], read: Reading) -> tuple[State, tuple[Tensor, ...]]:
        """The last state, and what `read` takes from the state after each step."""
        usual = self._is_usual()
        w_in, *within = (prepared(getattr(self, name)) for name in _MATRICES)

        def ahead(spikes: Tensor) -> Tensor:
            x = spikes.to(self.w_in.dtype)
            return product(x, w_in) if usual else x

        def advance(state: State, x: Tensor, *replayed: Tensor) -> tuple[State, tuple[Tensor, ...]]:
            state = self._step(state, x, *within) if usual else self.step(state, x)
            for z in replayed:
                state = state._replace(i=state.i._replace(z=z.to(self.w_in.dtype)))
            return state, read(state)

        # Storing every step of a batch of the published size would take tens of gigabytes.
        start = self.initial_state(inputs[0].shape[1])
        return scan(advance, start, *inputs, ahead=ahead, recompute=not inputs[0].is_cpu)

    def _dense(self, parts: Parts) -> list[Tensor]:
        given = [parts.spikes] if parts.replay is None else [parts.spikes, parts.replay]
        return [dense_by_step(trains, self.w_in.device) for trains in given]

    def _is_usual(self) -> bool:
        """Whether the equations are this file's, and so those that the kernel has."""
        return (
            self.fused
            and not any(isinstance(value, Tensor) for value in (self.loop_strength, self.tonic_us))
            and not redefines(self, ConductanceNetwork, "step", "initial_state")
        )

    def _parts(self, drive: Drive) -> tuple[Parts, bool]:
        """The network with its input, both checked, and whether the kernel can run them."""
        n_e, n_i = self.circuit.excitatory.count, self.circuit.inhibitory.count
        require_shapes(self, w_in=("input", n_e), w_out=(n_e, self.readout.outputs))
        require_shapes(self, w_ei=(n_e, n_i), w_ie=(n_i, n_e))
        spikes, replay = drive if isinstance(drive, Replay) else (drive, None)
        spikes = self._checked("the input", spikes, len(self.w_in))
        if replay is not None:
            replay = self._checked("a replay", replay, n_i)
            if len(replay.starts) != len(spikes.starts):
                raise InputError("a replay needs as many presentations as the input")
        constants = {"loop_strength": self.loop_strength, "tonic_us": self.tonic_us}
        for name, value in constants.items():
            if not 0 <= value <= LARGEST:
                raise InputError(f"{name} must be from 0 to {LARGEST:g}, not {value}")
        negative = require_finite(self, *_MATRICES[: 4 if self.loop_strength or replay else 2])
        weights = (self.w_in, self.w_out, self.w_ei, self.w_ie)
        on_kernel = (
            self._is_usual()
            and self.readout.outputs <= WIDTH
            # The kernel's polynomials hold for conductances from 0 upwards.
            and negative <= {"w_out"}
            and suits_kernels(*weights)
        )
        settings = (self.circuit, self.readout, self.loop_strength, self.tonic_us)
        return Parts(*settings, *weights, spikes, replay), on_kernel

    def _checked(self, name: str, trains: SpikeTrains, width: int) -> SpikeTrains:
        if not isinstance(trains, SpikeTrains):
            raise InputError(f"{name} must be SpikeTrains, not {type(trains).__name__}")
        if trains.width != width or (trains := trains.checked()).steps != self.circuit.steps:
            raise InputError(
                f"{name} needs {self.circuit.steps} steps of {width} channels, "
                f"but has {trains.steps} steps of {trains.width}"
            )
        return trains


def _counts(state: State) -> tuple[Tensor, ...]:
    return (torch.stack([state.e.z.sum(1), state.i.z.sum(1)], 1),)


def _by_presentation(steps: Tensor) -> NDArray[Any]:
    return steps.transpose(0, 1).cpu().numpy()
